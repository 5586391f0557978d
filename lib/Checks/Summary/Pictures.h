//===- Pictures.h - Keeps what is needed to draw a finding ----------------===//

#ifndef CUDALINT_CHECKS_SUMMARY_PICTURES_H
#define CUDALINT_CHECKS_SUMMARY_PICTURES_H

#include "Checks/Base/UnitAnalysis.h"
#include "Faults/Bounds/AccessFaults.h"
#include "Faults/Coverage/MissedElements.h"
#include "Trace/Summary.h"

namespace cudalint {

/// Says that Check reported the fault at Where.
void keepForPicture(Analysis &Unit, llvm::StringRef Check,
                    clang::SourceLocation Where, const AccessFault &F);
void keepForPicture(Analysis &Unit, llvm::StringRef Check,
                    clang::SourceLocation Where, const GridGap &Gap);

/// The pictures of the findings that were kept, as far as they can be drawn.
std::vector<Picture> drawFindings(Analysis &Unit);

} // namespace cudalint

#endif // CUDALINT_CHECKS_SUMMARY_PICTURES_H
