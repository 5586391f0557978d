//===- MissedElements.h - Elements that get no thread ---------------------===//
//
// A guard `i < n` says which elements a kernel is meant for, and so does a grid
// that divides a size. The index is replaced by a value that no thread gives
// it, and the element there must be shown to be out of every thread's reach.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_FAULTS_COVERAGE_MISSEDELEMENTS_H
#define CUDALINT_FAULTS_COVERAGE_MISSEDELEMENTS_H

#include "Faults/Coverage/Reachability.h"

namespace cudalint {

struct GridGap {
  Decision Level = {};
  const EntryPoint *Entry;
  const Launch *Site;
  /// The access that should reach the element.
  const Access *Like;
  /// The element's byte offset, and the end of what the guard admits.
  Wide Offset, End;
  /// The comparison that admits the element; null if the grid's size does.
  Term Guard;
  Wide Size;
  /// The grid's axis that rounds Size down, and what it divides by.
  std::optional<unsigned> Axis;
  Wide Divisor;
  /// To round up closes the gap, and the guard keeps the surplus threads out.
  bool RoundingUpMends;
  Valuation Witness;
  InputSet Inputs;
};

/// Looks for a gap in one scenario.
struct GapAnswer {
  std::optional<GridGap> Gap;
  /// An element may lack a thread, but that was not shown.
  bool InDoubt = false;
};
GapAnswer findGap(Queries &Ask, const Followed &F, const Scenario &S,
                  Budget &Work);

class GridGaps {
public:
  explicit GridGaps(Queries &Ask);

  /// The gravest gap of each launch in the source.
  llvm::ArrayRef<GridGap> all() const { return Gaps; }

private:
  std::vector<GridGap> Gaps;
};

} // namespace cudalint

#endif // CUDALINT_FAULTS_COVERAGE_MISSEDELEMENTS_H
