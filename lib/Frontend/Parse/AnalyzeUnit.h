//===- AnalyzeUnit.h - Analyses one unit, or recalls the results ----------===//

#ifndef CUDALINT_FRONTEND_PARSE_ANALYZEUNIT_H
#define CUDALINT_FRONTEND_PARSE_ANALYZEUNIT_H

#include "Checks/Base/Module.h"
#include "Cuda/Linker.h"
#include "Frontend/Project/Configuration.h"
#include "Frontend/Project/Unit.h"

namespace cudalint {

struct AnalysisSettings {
  Overrides Given;
  SummaryRequest Summary;
  /// Empty for no cache.
  std::string CacheFolder;
};

/// The unit's configuration, whose flags and targets go into the unit.
llvm::Expected<clang::tidy::ClangTidyOptions> configure(Unit &Work,
                                                        const Overrides &Given);

/// Analyses a unit in this process.
UnitOutcome analyzeUnit(Unit Work, const AnalysisSettings &Settings);

/// A run that starts in the first of some units, and follows calls into the
/// rest.
struct LinkedRun {
  std::vector<Unit> Units;
  /// The number of functions in each.
  std::vector<unsigned> Weights;
  LinkTable Table;
};

/// Makes the runs one after the other, and parses a unit once for all of them.
/// Each outcome lists, as entered, the units that its run has needed.
std::vector<UnitOutcome> analyzeLinked(llvm::ArrayRef<LinkedRun> Runs,
                                       const AnalysisSettings &Settings);

/// The bound that cuts a run short if it has no room for a further unit.
constexpr llvm::StringLiteral FilesInARun = "files in a run";

} // namespace cudalint

#endif // CUDALINT_FRONTEND_PARSE_ANALYZEUNIT_H
