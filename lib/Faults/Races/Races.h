//===- Races.h - Pairs of accesses that nothing orders --------------------===//

#ifndef CUDALINT_FAULTS_RACES_RACES_H
#define CUDALINT_FAULTS_RACES_RACES_H

#include "Faults/Races/ThreadPair.h"

namespace cudalint {

struct Race {
  const Launch *Site;
  /// The first thread makes the earlier access. The two may be one event.
  const Access *Early, *Late;
  TwoThreads Threads;
  Apart Distance;
  Tier Level;
  InputSet Inputs;
};

struct RaceOptions {
  bool AlsoPossible;
  /// Leave out the races that need a thread which a missing guard lets in.
  bool GuardsAbsorb;
};

/// A few races for each array of each kernel, the certain ones first.
std::vector<Race> findRaces(Queries &Ask, RaceOptions Options);

} // namespace cudalint

#endif // CUDALINT_FAULTS_RACES_RACES_H
