//===- WholeProgram.h - Analyses a plan, and the files that it needs ------===//
//
// First each unit is checked by itself, and indexed. The files that may call
// its CUDA work, or define what that work needs, are indexed too, and so on
// from those. Then a run starts from each function that has no caller, and
// crosses files.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_FRONTEND_PROGRAM_WHOLEPROGRAM_H
#define CUDALINT_FRONTEND_PROGRAM_WHOLEPROGRAM_H

#include "Frontend/Parse/AnalyzeUnit.h"
#include "Frontend/Project/Plan.h"
#include "Frontend/Run/Workers.h"
#include "Report/Report.h"

namespace cudalint {

/// Progress gets the numbers of parses done and known. Keep sees the outcome of
/// each CUDA unit of the plan by itself.
Report analyzeProgram(
    const Plan &Planned, const AnalysisSettings &Settings,
    const WorkerLimits &Limits,
    llvm::function_ref<void(size_t, size_t)> Progress,
    llvm::function_ref<void(const Unit &, const UnitOutcome &)> Keep);

} // namespace cudalint

#endif // CUDALINT_FRONTEND_PROGRAM_WHOLEPROGRAM_H
