//===- ExcessThreads.h - The threads that a rounded-up grid has too many --===//

#ifndef CUDALINT_FAULTS_BOUNDS_EXCESSTHREADS_H
#define CUDALINT_FAULTS_BOUNDS_EXCESSTHREADS_H

#include "Faults/Core/Queries.h"

namespace cudalint {

/// One axis of a grid that is rounded up from a size.
struct RoundedAxis {
  unsigned Axis;
  Term Size;
  /// Items in all, in one block, and left for the last block.
  Wide Items, PerBlock, Rest;
  /// The first thread of the last block that has no item, however the kernel
  /// deals the items out.
  Wide FirstIdle;
};

/// The axes on which the scenario's last block is not full.
llvm::SmallVector<RoundedAxis, 2> roundedAxes(TermPool &Terms, const Launch &L,
                                              const Scenario &S);

/// The condition that a thread is one of those too many.
Term isSurplus(TermPool &Terms, const KernelRun &Run, const Scenario &S,
               const RoundedAxis &R);

/// Whether Condition tests more of Coordinates than a remainder, which comes
/// round again and so bounds nothing.
bool growsWith(Term Condition, uint32_t Coordinates);

/// Whether a condition on the way to A would keep out threads beyond the grid
/// on Axis. Witness is a thread that reaches A.
bool hasWorkingGuard(TermPool &Terms, const KernelRun &Run, const Access &A,
                     unsigned Axis, const Valuation &Witness);

/// Whether only some threads of a block take P, as when one stores for all.
bool picksLanes(Path P);

/// V without its coordinates, and without its turns too if Marks says so.
Valuation withoutSymbols(const Valuation &V, const KernelRun &Run,
                         const Access &A, uint32_t Marks);

} // namespace cudalint

#endif // CUDALINT_FAULTS_BOUNDS_EXCESSTHREADS_H
