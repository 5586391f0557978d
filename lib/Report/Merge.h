//===- Merge.h - The results of many units as one report ------------------===//
//
// The outcome depends neither on the order of the units nor on how they were
// split into shards.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_REPORT_MERGE_H
#define CUDALINT_REPORT_MERGE_H

#include "Report/Report.h"
#include "llvm/ADT/ArrayRef.h"

namespace cudalint {

/// The findings by file, line, column and check. Where several units report one
/// check at one place, one of those units speaks for all.
std::vector<Finding> mergeFindings(llvm::ArrayRef<UnitResult> Units);

/// The same, with the units' failures, statistics and launches.
Report mergeUnits(llvm::ArrayRef<UnitResult> Units);

/// What one run over the units of all the parts would have reported.
Report mergeReports(llvm::ArrayRef<Report> Parts);

} // namespace cudalint

#endif // CUDALINT_REPORT_MERGE_H
