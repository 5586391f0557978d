//===- CheckPages.h - The pages of docs/checks, inside the program --------===//
//
// They are the one source for --explain and for the rule text in reports.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_REPORT_CHECKPAGES_H
#define CUDALINT_REPORT_CHECKPAGES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace cudalint {

struct CheckPage {
  std::string Name;
  /// The paragraph after the title, on one line.
  std::string Summary;
  llvm::StringRef Markdown;
};

/// Nothing unless the text opens with "# NAME", as an index page does not.
std::optional<CheckPage> parseCheckPage(llvm::StringRef Name,
                                        llvm::StringRef Markdown);

/// In the order of their names.
llvm::ArrayRef<CheckPage> checkPages();

/// The error names the nearest check, if one is near.
llvm::Expected<const CheckPage &>
findCheckPage(llvm::StringRef Name,
              llvm::ArrayRef<CheckPage> Pages = checkPages());

} // namespace cudalint

#endif // CUDALINT_REPORT_CHECKPAGES_H
