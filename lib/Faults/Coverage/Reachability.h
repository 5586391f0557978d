//===- Reachability.h - Whether some thread reaches an element ------------===//

#ifndef CUDALINT_FAULTS_COVERAGE_REACHABILITY_H
#define CUDALINT_FAULTS_COVERAGE_REACHABILITY_H

#include "Faults/Core/Queries.h"

namespace cudalint {

/// The element at a byte offset that the access Like should reach.
struct Need {
  const Access *Like;
  Wide Offset;
  /// The offset at which the launch starts.
  Wide Start;
};

enum class Reached { Yes, No, Unknown };

/// Whether a thread of the launch touches the element. A read counts too.
Reached reachedBy(Queries &Ask, const Launch &L, const Valuation &FixedInputs,
                  const Need &N);

/// Whether another launch, or another turn of a host loop, may take the rest.
bool mayBeLeftToOthers(Queries &Ask, const Followed &F,
                       const Valuation &FixedInputs, const Need &N,
                       Budget &Work);

} // namespace cudalint

#endif // CUDALINT_FAULTS_COVERAGE_REACHABILITY_H
