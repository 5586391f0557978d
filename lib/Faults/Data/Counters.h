//===- Counters.h - Places that an atomic counter hands out ---------------===//

#ifndef CUDALINT_FAULTS_DATA_COUNTERS_H
#define CUDALINT_FAULTS_DATA_COUNTERS_H

#include "Faults/Core/Queries.h"

namespace cudalint {

/// `slot = atomicAdd(&count, step)`, made at most once by each thread, on a
/// counter that starts at a known value and that nothing else changes.
struct Counter {
  const Access *Raise;
  Wide Start, Step;
};

/// The counter that Load is a result of, if it is one.
std::optional<Counter> counterBehind(Queries &Ask, const Launch &L, Term Load);
/// No more threads come before one than the highest number among those that
/// come.
Term factAbout(Queries &Ask, const Launch &L, const Counter &C, Term Load);
/// A value that some thread is sure to get, and as high as was shown.
std::optional<Wide> highestResult(Queries &Ask, const Launch &L,
                                  const Scenario &S, const Counter &C);

} // namespace cudalint

#endif // CUDALINT_FAULTS_DATA_COUNTERS_H
