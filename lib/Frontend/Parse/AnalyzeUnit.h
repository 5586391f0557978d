//===- AnalyzeUnit.h - Analyses one unit, or recalls the results ----------===//

#ifndef CUDALINT_FRONTEND_PARSE_ANALYZEUNIT_H
#define CUDALINT_FRONTEND_PARSE_ANALYZEUNIT_H

#include "Checks/Base/Module.h"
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

} // namespace cudalint

#endif // CUDALINT_FRONTEND_PARSE_ANALYZEUNIT_H
