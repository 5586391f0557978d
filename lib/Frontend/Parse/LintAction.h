//===- LintAction.h - One parse of a unit, with the checks run on it ------===//

#ifndef CUDALINT_FRONTEND_PARSE_LINTACTION_H
#define CUDALINT_FRONTEND_PARSE_LINTACTION_H

#include "Checks/Base/Module.h"
#include "Frontend/Dialect/RewritingFileSystem.h"
#include "Frontend/Parse/SkippedBodies.h"
#include "Frontend/Project/Unit.h"
#include "clang-tidy/ClangTidyOptions.h"

namespace cudalint {

struct SideComparison;

struct LintSettings {
  clang::tidy::ClangTidyOptions Options;
  clang::tidy::ClangTidyGlobalOptions Global;
  SummaryRequest Summary;
  /// Where precompiled headers are kept; empty for nowhere.
  std::string CacheFolder;
  /// The layers of library headers that come before the unit's own code.
  std::vector<std::string> Libraries = {};
  /// A parse of the device's side fills this in, and one of the host's uses it.
  SideComparison *Sides = nullptr;
  /// Whether the host's parse will read device code with `__CUDA_ARCH__` set.
  bool HostGetsDeviceBodies = true;
};

/// Nothing if Mode skipped bodies that the checks turn out to need.
std::optional<UnitOutcome> parseAndCheck(const Unit &Work, Skipping Mode,
                                         const LintSettings &Settings,
                                         RewritingFileSystem &Files);

} // namespace cudalint

#endif // CUDALINT_FRONTEND_PARSE_LINTACTION_H
