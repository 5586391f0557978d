//===- LinkedRuns.h - Makes runs across files -----------------------------===//

#ifndef CUDALINT_FRONTEND_PARSE_LINKEDRUNS_H
#define CUDALINT_FRONTEND_PARSE_LINKEDRUNS_H

#include "Cuda/Linker.h"
#include "Frontend/Parse/AnalyzeUnit.h"

namespace cudalint {

/// A run that starts in the first of some units, and follows calls into the
/// rest.
struct LinkedRun {
  std::vector<Unit> Units;
  /// The number of functions in each.
  std::vector<unsigned> Weights;
  LinkTable Table;

  /// The first CUDA unit, whose settings, targets and toolkit the run has.
  const Unit &leader() const;
};

/// Makes the runs one after the other, and parses a unit once for all of them.
/// They have one toolkit. Each outcome lists, as entered, the units that its
/// run has needed.
std::vector<UnitOutcome> analyzeLinked(llvm::ArrayRef<LinkedRun> Runs,
                                       const AnalysisSettings &Settings);

/// The bound that cuts a run short if it has no room for a further unit.
constexpr llvm::StringLiteral FilesInARun = "files in a run";
/// What cuts a file short if a run that needs it fails, or cannot parse a unit.
constexpr llvm::StringLiteral RunAcrossFiles = "a run across files";

} // namespace cudalint

#endif // CUDALINT_FRONTEND_PARSE_LINKEDRUNS_H
