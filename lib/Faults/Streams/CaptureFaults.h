//===- CaptureFaults.h - Calls that break the capture of a stream ---------===//

#ifndef CUDALINT_FAULTS_STREAMS_CAPTUREFAULTS_H
#define CUDALINT_FAULTS_STREAMS_CAPTUREFAULTS_H

#include "Faults/Core/Queries.h"

namespace cudalint {

struct CaptureFault {
  /// The call that fails: one that capture forbids, or the capture's end.
  const Capture *At;
  const Capture *Begin;
  Decision Level;
  /// Work in a forked stream that the end does not wait for.
  const Event *Unjoined = nullptr;
};

/// The first certain one of each capture, since that ends it.
std::vector<CaptureFault> findCaptureFaults(Queries &Ask);

} // namespace cudalint

#endif // CUDALINT_FAULTS_STREAMS_CAPTUREFAULTS_H
