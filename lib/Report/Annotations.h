//===- Annotations.h - Findings as GitHub and GitLab show them on a change ===//

#ifndef CUDALINT_REPORT_ANNOTATIONS_H
#define CUDALINT_REPORT_ANNOTATIONS_H

#include "Report/Report.h"
#include "llvm/Support/raw_ostream.h"

namespace cudalint {

/// One workflow command of GitHub Actions for each finding.
void writeGithub(llvm::raw_ostream &OS, const Report &R, llvm::StringRef Root);

/// GitLab's Code Quality report.
void writeGitlab(llvm::raw_ostream &OS, const Report &R, llvm::StringRef Root);

} // namespace cudalint

#endif // CUDALINT_REPORT_ANNOTATIONS_H
