//===- StreamRaces.h - Memory used while work on it may still run ---------===//

#ifndef CUDALINT_FAULTS_STREAMS_STREAMRACES_H
#define CUDALINT_FAULTS_STREAMS_STREAMRACES_H

#include "Faults/Streams/HappensBefore.h"
#include "Faults/Streams/Overlaps.h"

namespace cudalint {

struct StreamRace {
  struct Party {
    /// A release or an allocation in a stream writes the whole buffer.
    MemoryUse Use;
    StreamId Stream;
    const Release *Releases = nullptr;
    bool Allocates = false;
  };
  Party Earlier, Later;
  Overlap Where;
  /// Between the two, the host waits for another GPU.
  bool AwaitsOtherDevice;
};

/// At most one race for each buffer of an entry point.
std::vector<StreamRace> findStreamRaces(Queries &Ask);

} // namespace cudalint

#endif // CUDALINT_FAULTS_STREAMS_STREAMRACES_H
