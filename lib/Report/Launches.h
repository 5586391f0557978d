//===- Launches.h - The table of launches ---------------------------------===//

#ifndef CUDALINT_REPORT_LAUNCHES_H
#define CUDALINT_REPORT_LAUNCHES_H

#include "Trace/Summary.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/raw_ostream.h"

namespace cudalint {

/// "fits", "needs", "fails" or "undecided".
llvm::StringRef verdictName(LaunchRow::Verdict Result);

/// "up to rows = 65535 (grid y)"
std::string limitText(const LaunchRow::Limit &Limit);

/// One aligned row for each launch, with its buffers, reason and limits below.
void printLaunches(llvm::raw_ostream &OS, llvm::ArrayRef<LaunchRow> Launches,
                   llvm::StringRef Root);

} // namespace cudalint

#endif // CUDALINT_REPORT_LAUNCHES_H
