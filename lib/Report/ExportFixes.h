//===- ExportFixes.h - Findings as YAML for clang-apply-replacements ------===//

#ifndef CUDALINT_REPORT_EXPORTFIXES_H
#define CUDALINT_REPORT_EXPORTFIXES_H

#include "Report/Finding.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/raw_ostream.h"

namespace cudalint {

/// Writes the layout of clang-tidy's --export-fixes, without edits that
/// overlap. Returns a line for the user for each fix that is left out.
std::vector<std::string> exportFixes(llvm::raw_ostream &OS,
                                     llvm::ArrayRef<Finding> Findings,
                                     llvm::StringRef MainFile);

} // namespace cudalint

#endif // CUDALINT_REPORT_EXPORTFIXES_H
