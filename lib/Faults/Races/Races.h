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
  Decision Level = {};
  InputSet Inputs;
};

struct RaceOptions {
  /// Also pair the lanes of a warp where running in step would order them.
  bool AllLanes = false;
  /// Leave out the races that need a thread which a missing guard lets in.
  bool GuardsAbsorb = true;
};

class Races {
public:
  explicit Races(Queries &Ask) : Ask(Ask) {}

  /// A few for each array of each kernel, the certain ones first. The options
  /// of the first call hold.
  llvm::ArrayRef<Race> of(RaceOptions Options);

private:
  Queries &Ask;
  std::optional<std::vector<Race>> Found;
};

} // namespace cudalint

#endif // CUDALINT_FAULTS_RACES_RACES_H
