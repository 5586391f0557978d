//===- Text.h - Findings in clang-tidy's text form ------------------------===//

#ifndef CUDALINT_REPORT_TEXT_H
#define CUDALINT_REPORT_TEXT_H

#include "Report/Finding.h"
#include "Support/Paths.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/raw_ostream.h"

namespace cudalint {

struct TextStyle {
  bool Colour = false;
  /// Paths below this folder are shown relative to it.
  std::string Root = workingDirectory();
};

/// "warning" or "error".
llvm::StringRef severityName(Finding::Severity Level);

/// Prints each finding with its source line, caret, fix-it hint and notes. It
/// reads the files, so call it before applyFixes.
void printText(llvm::raw_ostream &OS, llvm::ArrayRef<Finding> Findings,
               const TextStyle &Style = {});

} // namespace cudalint

#endif // CUDALINT_REPORT_TEXT_H
