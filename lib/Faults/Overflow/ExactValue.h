//===- ExactValue.h - What a value would be if no operation wrapped -------===//
//
// A term is rebuilt in 64 bits. The rebuilding stops at masks, at unsigned
// remainders and shifts, and at explicit casts to small types: what wraps under
// those is meant to, as in a hash.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_FAULTS_OVERFLOW_EXACTVALUE_H
#define CUDALINT_FAULTS_OVERFLOW_EXACTVALUE_H

#include "Faults/Core/Queries.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace cudalint {

/// The usual name of an integer type of at most 32 bits.
llvm::StringRef typeName(ScalarType Ty);

class ExactValue {
public:
  explicit ExactValue(Queries &Ask);
  /// Takes in the operations of a run that was made later.
  void read(const Timeline &Line);

  /// An operation that the user wrote, and what lies between it and the value.
  struct Step {
    Term Operation;
    /// An unsigned division or a small unsigned type, which may scale a hash.
    bool Scaled = false;
    /// A signed remainder.
    bool Reduced = false;
  };

  /// Value as a 64-bit integer; a condition stays a condition.
  Term wide(Term Value);

  /// The condition under which a signed operation leaves its type, or an
  /// unsigned one passes its maximum. To go below zero is no overflow.
  Term leaves(Term Operation);

  /// The operations in Value, operands first. Only terms for which Enter is
  /// true are looked at.
  llvm::SmallVector<Step>
  operationsOf(Term Value, llvm::function_ref<bool(Term)> Enter = nullptr);

  /// The deepest operation whose overflow makes Value wrong under V, or null.
  Term blame(Term Value, const Valuation &V);

  /// One of the events that made Operation; null if the user did not write it.
  const Arithmetic *eventOf(Term Operation) const {
    return Events.lookup(Operation);
  }

  /// Whether the source converts a value that contains Operation to 64 bits.
  bool isWidened(Term Operation);

  /// The operands through which an overflow reaches T.
  llvm::ArrayRef<Term> sourcesOf(Term T) const;

  /// T, or the formula of a constant that overflowed.
  static Term opened(Term T) {
    return T->has(mark::Wrapped) ? T->formula() : T;
  }

private:
  Term rebuild(Term T);
  void collect(Step At, llvm::function_ref<bool(Term)> Enter,
               llvm::SmallPtrSetImpl<Term> &Seen,
               llvm::SmallVectorImpl<Step> &Steps);

  TermPool &Terms;
  llvm::DenseMap<Term, const Arithmetic *> Events;
  llvm::SmallVector<Term> WidenedValues;
  llvm::SmallPtrSet<Term, 32> Widened;
  TermPool::Replacements Rebuilt;
};

} // namespace cudalint

#endif // CUDALINT_FAULTS_OVERFLOW_EXACTVALUE_H
