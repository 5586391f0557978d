//===- Footprint.h - Where the threads of a launch fall in a buffer -------===//

#ifndef CUDALINT_CHECKS_SUMMARY_FOOTPRINT_H
#define CUDALINT_CHECKS_SUMMARY_FOOTPRINT_H

#include "Faults/Bounds/AccessFaults.h"
#include "Trace/Summary.h"

namespace cudalint {

/// What a finding says about one access.
struct Sighting {

  const Launch *Site;
  const Access *Seen;
  int64_t ElementBytes;
  Valuation Witness;
  /// The byte that the finding names.
  Wide Offset;
  /// The bytes that the kernel is meant for, where the buffer has no size.
  Wide End = 0;
};

/// Where the bytes end that the threads with an item reach.
Wide endOfNeeded(Queries &Ask, const AccessFault &F);

/// The picture, without its place; none if the buffer's extent is not known.
std::optional<Picture> draw(Queries &Ask, const Sighting &S);

} // namespace cudalint

#endif // CUDALINT_CHECKS_SUMMARY_FOOTPRINT_H
