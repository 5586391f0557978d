//===- Json.h - A report as JSON, and back --------------------------------===//
//
// Nothing is lost on the way, so the reports of shards can be merged and then
// written in any format. docs/reports.md describes the layout.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_REPORT_JSON_H
#define CUDALINT_REPORT_JSON_H

#include "Report/Report.h"
#include "llvm/Support/Error.h"

namespace cudalint {

void writeJson(llvm::raw_ostream &OS, const Report &R, llvm::StringRef Root);

/// Relative paths in the file are taken to be below Root.
llvm::Expected<Report> readJson(llvm::StringRef Path, llvm::StringRef Root);

} // namespace cudalint

#endif // CUDALINT_REPORT_JSON_H
