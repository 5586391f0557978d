//===- Claims.h - Which elements a kernel says that it is meant for -------===//

#ifndef CUDALINT_FAULTS_COVERAGE_CLAIMS_H
#define CUDALINT_FAULTS_COVERAGE_CLAIMS_H

#include "Trace/Trace.h"

namespace cudalint {

/// A claim that the kernel is meant for all values of Core below a size, as
/// `if (i < n) out[i] = 0;` makes for `i`.
struct Claim {
  const Access *Like;
  Term Core;
  Term Size;
  /// Null where the claim comes from the grid.
  Term Guard = nullptr;

  /// Value in a thread whose Core is Probe.
  Term at(TermPool &Terms, Term Value, Term Probe) const;
  /// When such a thread would make the access, inside the buffer.
  llvm::SmallVector<Term> admits(TermPool &Terms, Term Probe) const;
};

/// The index and the size in `index < size` or `index <= size`; else nulls.
std::pair<Term, Term> sidesOf(Term Condition);

/// The accesses to global memory that move with the thread, writes first.
std::vector<const Access *> movingAccesses(const KernelRun &Run);

std::vector<Claim> claimsOfGuards(TermPool &Terms,
                                  llvm::ArrayRef<const Access *> Accesses);

} // namespace cudalint

#endif // CUDALINT_FAULTS_COVERAGE_CLAIMS_H
