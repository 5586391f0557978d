//===- CrowdedUpdates.h - Updates at loaded indices that must collide -----===//
//
// Where the data picks the element, no two threads can be named. But if there
// are more threads than elements, two of them pick the same.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_FAULTS_CROWDEDUPDATES_H
#define CUDALINT_FAULTS_CROWDEDUPDATES_H

#include "Faults/Inquiry.h"

namespace cudalint {

struct CrowdedUpdate {
  const Launch *Site;
  const Access *Write;
  Valuation Pins;
  /// The threads that share the array, and the elements that they can pick.
  Wide Threads, Elements;
};

std::vector<CrowdedUpdate> findCrowdedUpdates(Inquiry &Ask);

} // namespace cudalint

#endif // CUDALINT_FAULTS_CROWDEDUPDATES_H
