//===- Diff.h - What the fixes would do, as a unified diff ----------------===//

#ifndef CUDALINT_REPORT_DIFF_H
#define CUDALINT_REPORT_DIFF_H

#include "Report/Fixes.h"

namespace cudalint {

struct DiffLine {
  /// ' ', '-' or '+'.
  char Sign;
  /// With its line end, if it has one.
  std::string Text;
};

struct Hunk {
  /// The first line in the old text and in the new, from 1.
  size_t OldLine = 0, NewLine = 0;
  std::vector<DiffLine> Lines;
};

/// The changed lines, with Context lines before and after them.
std::vector<Hunk> hunksOf(const FileChange &Change, size_t Context);

/// Writes a diff for `git apply` or `patch -p1` in Root. Returns a line for the
/// user for each fix or file that is left out.
std::vector<std::string> writeDiff(llvm::raw_ostream &OS,
                                   llvm::ArrayRef<Finding> Findings,
                                   llvm::StringRef Root);

} // namespace cudalint

#endif // CUDALINT_REPORT_DIFF_H
