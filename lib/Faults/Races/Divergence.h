//===- Divergence.h - Barriers that only some threads reach ---------------===//

#ifndef CUDALINT_FAULTS_RACES_DIVERGENCE_H
#define CUDALINT_FAULTS_RACES_DIVERGENCE_H

#include "Faults/Races/ThreadPair.h"

namespace cudalint {

struct Divergence {
  const Launch *Site;
  const Barrier *Point;
  /// The first thread reaches the barrier; the second does not.
  TwoThreads Threads;
  Decision Level = {};
  InputSet Inputs;
  /// The conditions on the way that the second thread does not meet.
  llvm::SmallVector<Term> Unmet = {};
  /// The branch at which they part, if it is known.
  const Guard *Branch = nullptr;
  /// Set if the second thread has returned.
  const ThreadExit *Exit = nullptr;
  /// A read of shared memory, and the write for it that the second thread
  /// skips.
  const Access *Unwritten = nullptr, *SkippedWrite = nullptr;
};

struct Divergences {
  explicit Divergences(Queries &Ask);

  /// One for each branch that causes any.
  std::vector<Divergence> All;
};

} // namespace cudalint

#endif // CUDALINT_FAULTS_RACES_DIVERGENCE_H
