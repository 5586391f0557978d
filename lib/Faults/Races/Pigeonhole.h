//===- Pigeonhole.h - Updates at loaded indices that must collide ---------===//
//
// Where the data picks the element, no two threads can be named. But if there
// are more threads than elements, two of them pick the same.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_FAULTS_RACES_PIGEONHOLE_H
#define CUDALINT_FAULTS_RACES_PIGEONHOLE_H

#include "Faults/Core/Queries.h"

namespace cudalint {

struct CrowdedUpdate {
  const Launch *Site;
  const Access *Write;
  Valuation FixedInputs;
  /// The threads that share the array, and the elements that they can pick.
  Wide Threads, Elements;
  Decision Level = {};
};

std::vector<CrowdedUpdate> findCrowdedUpdates(Queries &Ask);

} // namespace cudalint

#endif // CUDALINT_FAULTS_RACES_PIGEONHOLE_H
