//===- SkippedWrites.h - Shared memory that returned threads leave unset --===//

#ifndef CUDALINT_FAULTS_RACES_SKIPPEDWRITES_H
#define CUDALINT_FAULTS_RACES_SKIPPEDWRITES_H

#include "Faults/Races/ThreadPair.h"

namespace cudalint {

/// A read of shared memory that only a thread that has returned would write.
struct MissingWrite {
  const Access *Write, *Read;
  /// The first thread reads; the second has returned.
  Valuation Witness;
};

/// Looks for a write before Point that the second thread skips when HasLeft
/// holds for it, and a read of the same element after Point.
std::optional<MissingWrite> findMissingWrite(ThreadPair &Pair,
                                             const ThreadExit &Exit,
                                             Term HasLeft, const Barrier &Point,
                                             Budget &Work);

} // namespace cudalint

#endif // CUDALINT_FAULTS_RACES_SKIPPEDWRITES_H
