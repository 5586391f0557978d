//===- Html.h - A report as one self-contained page -----------------------===//

#ifndef CUDALINT_REPORT_HTML_H
#define CUDALINT_REPORT_HTML_H

#include "Report/Report.h"
#include "llvm/Support/raw_ostream.h"

namespace cudalint {

void writeHtml(llvm::raw_ostream &OS, const Report &R, llvm::StringRef Root);

} // namespace cudalint

#endif // CUDALINT_REPORT_HTML_H
