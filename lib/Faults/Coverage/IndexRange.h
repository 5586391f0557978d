//===- IndexRange.h - The values that an index takes over a grid ----------===//

#ifndef CUDALINT_FAULTS_COVERAGE_INDEXRANGE_H
#define CUDALINT_FAULTS_COVERAGE_INDEXRANGE_H

#include "Faults/Core/Queries.h"
#include "Faults/Core/ThreadRanges.h"

namespace cudalint {

/// An index runs through First, First + Step, ... without a hole, and Missing
/// is the first value of that sequence that no thread gives it.
struct IndexRange {
  Wide First, Step, Missing;
  /// How far the index moves from one block to the next, on each axis.
  std::array<Wide, 3> PerBlock;
};

/// Index without the conversions, offsets and factors that all threads share.
Term coreOf(Term Index);

/// The lattice of an index that is a sum of multiples of coordinates and turns.
/// When limits the turns. It errs towards too late a missing value.
std::optional<IndexRange> indexRangeOf(Queries &Ask, const KernelRun &Run,
                                       const Scenario &S, Term Index,
                                       Path When);

} // namespace cudalint

#endif // CUDALINT_FAULTS_COVERAGE_INDEXRANGE_H
