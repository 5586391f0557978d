//===- FixTrial.h - Tries fixes out before they are written ---------------===//
//
// Each unit that reads an edited file is linted again, with the new texts in
// memory. If that brings an error or a new finding, the fixes are halved until
// the ones to blame are found.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_FRONTEND_FIX_FIXTRIAL_H
#define CUDALINT_FRONTEND_FIX_FIXTRIAL_H

#include "Frontend/Fix/WritableFiles.h"
#include "Frontend/Parse/AnalyzeUnit.h"
#include "Frontend/Run/Workers.h"

namespace cudalint {

struct LintedUnit {
  Unit Work;
  UnitOutcome Outcome;
};

struct FixTrial {
  WritableFiles Project;
  /// For the flags of units that read an edited file, but are not in Known.
  Request Asked;
  AnalysisSettings Analysis;
  WorkerLimits Limits;
  llvm::function_ref<void(size_t, size_t)> Progress;
  /// What the run has found out already.
  std::vector<LintedUnit> Known = {};
};

/// Takes each fix that must not be made out of its finding. Returns a line for
/// the user for each, which says why.
std::vector<std::string>
dropUnsafeFixes(llvm::MutableArrayRef<Finding> Findings, FixTrial Trial);

} // namespace cudalint

#endif // CUDALINT_FRONTEND_FIX_FIXTRIAL_H
