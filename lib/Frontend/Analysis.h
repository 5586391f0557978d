//===- Analysis.h - Analyses one unit, or recalls the results -------------===//

#ifndef CUDALINT_FRONTEND_ANALYSIS_H
#define CUDALINT_FRONTEND_ANALYSIS_H

#include "Checks/Module.h"
#include "Frontend/Configuration.h"
#include "Frontend/Unit.h"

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

#endif // CUDALINT_FRONTEND_ANALYSIS_H
