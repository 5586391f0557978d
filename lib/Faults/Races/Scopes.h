//===- Scopes.h - Masks, atomics and fences that are too narrow -----------===//

#ifndef CUDALINT_FAULTS_RACES_SCOPES_H
#define CUDALINT_FAULTS_RACES_SCOPES_H

#include "Faults/Races/ThreadPair.h"

namespace cudalint {

struct ScopeFault {
  enum class Sort { OwnLane, SourceLane, Atomic, Fence };
  Sort Kind;
  const Launch *Site;
  /// The warp operation, the atomic operation, or the write to the flag.
  const Event *At;
  /// The second thread is in another block, for the last two sorts.
  TwoThreads Threads;
  Decision Level = {};
  InputSet Inputs = {};
  /// The lane that the mask leaves out.
  Wide Lane = 0;
  /// Where the shuffle's result is used, or the flag's data is read.
  const Event *Use = nullptr;
  /// The write that the flag announces, and a fence between that is too narrow.
  const Access *Data = nullptr;
  const Barrier *Narrow = nullptr;
};

/// Adds the warp operations whose mask lacks the calling lane, and the shuffles
/// whose result is used although their source is outside the mask.
void findMaskFaults(Queries &Ask, const Followed &F, Budget &Work,
                    std::vector<ScopeFault> &Faults);

std::vector<ScopeFault> findScopeFaults(Queries &Ask);

/// The gravest of the faults that Find gives in the scenarios of L. Demand is
/// what leads to them.
std::optional<ScopeFault> judgeScope(
    Queries &Ask, const Launch &L, llvm::ArrayRef<Term> Demand,
    llvm::function_ref<std::optional<ScopeFault>(const Scenario &)> Find);

} // namespace cudalint

#endif // CUDALINT_FAULTS_RACES_SCOPES_H
