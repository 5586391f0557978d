//===- Sarif.h - A report as SARIF 2.1.0 ----------------------------------===//

#ifndef CUDALINT_REPORT_SARIF_H
#define CUDALINT_REPORT_SARIF_H

#include "Report/Report.h"
#include "llvm/Support/raw_ostream.h"

namespace cudalint {

void writeSarif(llvm::raw_ostream &OS, const Report &R, llvm::StringRef Root);

} // namespace cudalint

#endif // CUDALINT_REPORT_SARIF_H
