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
  Tier Level;
  InputSet Inputs;
  /// The branch at which they part, if it is known.
  const Guard *Branch = nullptr;
  /// Set if the second thread has returned.
  const ThreadExit *Exit = nullptr;
  /// A read of shared memory, and the write for it that the second thread
  /// skips.
  const Access *Unwritten = nullptr, *SkippedWrite = nullptr;
};

/// One divergence for each branch that causes any.
std::vector<Divergence> findDivergences(Queries &Ask);

} // namespace cudalint

#endif // CUDALINT_FAULTS_RACES_DIVERGENCE_H
