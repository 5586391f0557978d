//===- LintAction.h - One parse of a unit, with the checks run on it ------===//

#ifndef CUDALINT_FRONTEND_PARSE_LINTACTION_H
#define CUDALINT_FRONTEND_PARSE_LINTACTION_H

#include "Checks/Base/Module.h"
#include "Cuda/Linker.h"
#include "Frontend/Dialect/RewritingFileSystem.h"
#include "Frontend/Parse/SkippedBodies.h"
#include "Frontend/Project/Unit.h"
#include "clang-tidy/ClangTidyOptions.h"
#include "clang/Frontend/CompilerInstance.h"

namespace cudalint {

struct SideComparison;

/// A unit that a run across files has parsed, and whose code stays in memory.
struct LiveUnit {
  /// While it is parsed: where the run's findings are reported.
  const clang::SourceManager *Shared;
  std::unique_ptr<clang::CompilerInstance> Compiler = nullptr;
  /// Null if the unit has errors.
  const clang::ASTContext *AST = nullptr;
};

/// What the checks read in a run across files, in place of their own unit.
struct LinkedUnits {
  const LinkTable &Table;
  llvm::function_ref<const clang::ASTContext *(unsigned,
                                               clang::SourceManager &)>
      Load;
};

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
  const LinkedUnits *Linked = nullptr;
  /// If given, the unit is not checked, but kept there.
  LiveUnit *Keep = nullptr;
};

/// Nothing if Mode skipped bodies that the checks turn out to need.
std::optional<UnitOutcome> parseAndCheck(const Unit &Work, Skipping Mode,
                                         const LintSettings &Settings,
                                         RewritingFileSystem &Files);

} // namespace cudalint

#endif // CUDALINT_FRONTEND_PARSE_LINTACTION_H
