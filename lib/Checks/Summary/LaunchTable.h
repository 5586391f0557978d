//===- LaunchTable.h - The rows of the table of launches ------------------===//

#ifndef CUDALINT_CHECKS_SUMMARY_LAUNCHTABLE_H
#define CUDALINT_CHECKS_SUMMARY_LAUNCHTABLE_H

#include "Checks/Base/UnitAnalysis.h"
#include "Trace/Summary.h"

namespace cudalint {

/// Where a finding at Where is shown.
FilePlace filePlaceOf(clang::SourceLocation Where,
                      const clang::ASTContext &AST);

/// A row for each launch as written, and for each shape that it is made with.
std::vector<LaunchRow> launchTable(Analysis &Unit);
/// A row for each launch in the source, which says no more than whether a short
/// proof shows it to fit.
std::vector<LaunchRow> launchOutline(Analysis &Unit);

} // namespace cudalint

#endif // CUDALINT_CHECKS_SUMMARY_LAUNCHTABLE_H
