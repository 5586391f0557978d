//===- CopyDirections.h - Copies whose kind contradicts their pointers ----===//
//
// The runtime refuses pageable memory where the kind says device. It defines
// nothing for device memory where the kind says host. Pinned and managed memory
// may stand on either side.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_FAULTS_MEMORY_COPYDIRECTIONS_H
#define CUDALINT_FAULTS_MEMORY_COPYDIRECTIONS_H

#include "Faults/Core/Queries.h"

namespace cudalint {

struct DirectionFault {
  Decision Level = {};
  /// The side that is wrong, the destination first; and what it points to.
  const Copy::Side *Side;
  const Region *Memory;
  /// The kind as given; none for a fill or a copy between peers.
  std::optional<CopyDirection> Given;
  /// The kind that fits both pointers, if they settle it.
  std::optional<CopyDirection> Fitting;
  /// Both pointers lead into Memory, whose side is not known.
  bool IsOneBuffer = false;

  /// Either the kind or the order of the pointers may be the mistake.
  bool isReversed() const;
};

std::optional<DirectionFault> findDirectionFault(Queries &Ask, const Copy &C);

/// The way that a copy between host and device was meant to go: up if nothing
/// has touched the device's buffer yet, down if a kernel has and none will.
std::optional<CopyDirection>
intendedDirection(Queries &Ask, const EntryPoint &Entry, const Copy &C);

} // namespace cudalint

#endif // CUDALINT_FAULTS_MEMORY_COPYDIRECTIONS_H
