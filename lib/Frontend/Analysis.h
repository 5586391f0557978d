//===- Analysis.h - Parses one unit and runs the checks on it -------------===//

#ifndef CUDALINT_FRONTEND_ANALYSIS_H
#define CUDALINT_FRONTEND_ANALYSIS_H

#include "Checks/Module.h"
#include "Frontend/Configuration.h"
#include "Frontend/Unit.h"

namespace cudalint {

struct AnalysisSettings {
  Overrides Given;
  SummaryRequest Summary;
};

/// Analyses a unit in this process.
UnitOutcome analyzeUnit(Unit Work, const AnalysisSettings &Settings);

} // namespace cudalint

#endif // CUDALINT_FRONTEND_ANALYSIS_H
