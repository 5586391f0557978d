//===- Obligation.h - What must hold for a program to be right ------------===//

#ifndef CUDALINT_FAULTS_CORE_OBLIGATION_H
#define CUDALINT_FAULTS_CORE_OBLIGATION_H

#include "Trace/Trace.h"

namespace cudalint {

/// It is broken if all of Given can hold, and Holds not.
struct Obligation {
  enum class Kind : uint8_t {
    /// The runtime accepts a launch.
    Limit,
    /// An access stays inside a buffer of known size.
    Bounds,
    /// No thread that a grid has too many reaches a buffer of unknown size.
    Surplus,
    Assertion,
    /// Arithmetic stays within its type.
    Overflow,
    /// Each element that a kernel is meant for gets a thread.
    Coverage,
    Race,
    /// Threads that update elements at loaded indices have one each.
    Update,
    Barrier,
    /// A copy stays inside its buffers.
    Copy,
    /// Memory is used from its own side, alive, and released by its allocator.
    Pointer,
    StreamOrder,
    /// A value that is used has been written.
    Unwritten,
    Alignment,
    /// A call keeps the rules of its library.
    Library,
    /// A mask, an atomic operation or a fence takes in all who rely on it.
    Scope,
    /// A tensor has the layout, the type, the stream and the device that its
    /// use takes for granted.
    Tensor,
    /// The error of a launch is looked at.
    Status,
    /// Nothing is reached that the run did not follow.
    Followed,
  };

  Kind About;
  const Event *At;
  llvm::SmallVector<Term> Given;
  Term Holds;

  /// The conditions under which it is broken.
  llvm::SmallVector<Term> breach(TermPool &Terms) const {
    llvm::SmallVector<Term> Conditions = Given;
    if (!Holds->isFalse())
      Conditions.push_back(Terms.negate(Holds));
    return Conditions;
  }
};

/// The two ways for an access to leave a region of known size.
inline Term passesEnd(TermPool &Terms, const Access &A) {
  return Terms.less(A.Memory->Size, Terms.plus(A.Offset, A.Bytes));
}
inline Term precedesStart(TermPool &Terms, const Access &A) {
  return Terms.less(A.Offset, Terms.constant(0));
}

} // namespace cudalint

#endif // CUDALINT_FAULTS_CORE_OBLIGATION_H
