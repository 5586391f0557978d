//===- Reconcile.h - Joins the runs of units and across files -------------===//
//
// A unit by itself runs its functions with made-up arguments. A finding of that
// run goes only if the function has since run with those of its callers, and
// the values that matter were followed there.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_FRONTEND_PROGRAM_RECONCILE_H
#define CUDALINT_FRONTEND_PROGRAM_RECONCILE_H

#include "Frontend/Program/LinkGraph.h"

namespace cudalint {

/// A line of a file, by its real path.
using SourceLine = std::pair<std::string, unsigned>;

struct FunctionFacts {
  /// The functions that nothing in their program calls.
  std::set<SourceLine> Unused;
  /// Those that may have a caller which no run has seen.
  std::set<SourceLine> CalledUnseen;
  /// The kernels that another unit launches.
  std::set<SourceLine> LaunchedElsewhere;
};

/// The results of the units that were asked about. They get what the runs
/// across files found in them, and lose what those runs refute.
std::vector<UnitResult> reconcile(llvm::ArrayRef<IndexedUnit> Units,
                                  llvm::ArrayRef<UnitOutcome> Linked,
                                  const FunctionFacts &Facts);

} // namespace cudalint

#endif // CUDALINT_FRONTEND_PROGRAM_RECONCILE_H
