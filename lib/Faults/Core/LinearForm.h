//===- LinearForm.h - An index as a sum of multiples ----------------------===//

#ifndef CUDALINT_FAULTS_CORE_LINEARFORM_H
#define CUDALINT_FAULTS_CORE_LINEARFORM_H

#include "Trace/Trace.h"
#include "llvm/ADT/MapVector.h"

namespace cudalint {

/// `Base + factor * part + ...`, where the parts move with the thread or with
/// the kernel's loops and the rest does not. All are 64-bit terms but the
/// parts.
struct LinearForm {
  Term Base;
  /// A part is a symbol, or a quotient or remainder such as `threadIdx.x / 32`.
  llvm::SmallMapVector<Term, Term, 4> Factors;
};

/// Whether T depends on the thread or on an iteration of the kernel's loops.
bool movesIn(const KernelRun &Run, Term T);

/// Nothing if Index has another form. Its arithmetic is taken not to wrap.
std::optional<LinearForm> linearFormOf(TermPool &Terms, const KernelRun &Run,
                                       Term Index);

/// The same for any other meaning of to move.
std::optional<LinearForm>
linearFormOf(TermPool &Terms, llvm::function_ref<bool(Term)> Moves, Term Index);

} // namespace cudalint

#endif // CUDALINT_FAULTS_CORE_LINEARFORM_H
