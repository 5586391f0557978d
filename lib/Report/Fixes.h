//===- Fixes.h - Applies the findings' fixes ------------------------------===//

#ifndef CUDALINT_REPORT_FIXES_H
#define CUDALINT_REPORT_FIXES_H

#include "Report/Finding.h"
#include "Support/SourceText.h"
#include "llvm/ADT/ArrayRef.h"

namespace cudalint {

/// The edits that one file gets.
struct FileChange {
  const SourceText *Source = nullptr;
  /// In order, without overlap, and with the file's own line ends.
  std::vector<Edit> Edits;

  /// The bytes of the source from Begin to End, with the edits that they hold.
  std::string newText(size_t Begin = 0, size_t End = std::string::npos) const;
};

/// A fix is taken whole or not at all, and an edit that several fixes share is
/// made once. Of two fixes that overlap, the first is taken.
struct FixPlan {
  /// By real path.
  std::map<std::string, FileChange> Changes;
  /// The findings whose fix was taken, with the edits that each one added.
  std::map<const Finding *, std::vector<Edit>> Taken;
  /// For each fix that was not, a line for the user that says why.
  std::vector<std::string> Skipped;
};

/// The plan refers to both arguments.
FixPlan planFixes(llvm::ArrayRef<Finding> Findings, Sources &Files);

/// The line that tells the user why the fix of F is not applied.
std::string skippedFix(const Finding &F, llvm::StringRef Why);

struct FixOutcome {
  /// How many findings had their fix applied, and how many files changed.
  unsigned Applied = 0;
  unsigned FilesChanged = 0;
  /// Lines for the user: fixes that were skipped, files that were not written.
  std::vector<std::string> Skipped;
  std::vector<std::string> Errors;
};

/// Rewrites the files. Each keeps its encoding, line ends and mode, and stays
/// whole if the run is interrupted.
FixOutcome applyFixes(llvm::ArrayRef<Finding> Findings);

} // namespace cudalint

#endif // CUDALINT_REPORT_FIXES_H
