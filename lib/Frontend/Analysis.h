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

/// Analyses a unit in this process.
UnitOutcome analyzeUnit(Unit Work, const AnalysisSettings &Settings);

} // namespace cudalint

#endif // CUDALINT_FRONTEND_ANALYSIS_H
