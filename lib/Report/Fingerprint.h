//===- Fingerprint.h - What names a finding from one run to the next ------===//
//
// That is its check, its file and the code on its line. The line's number and
// spacing are left out, and so is the message, whose numbers follow constants
// elsewhere.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_REPORT_FINGERPRINT_H
#define CUDALINT_REPORT_FINGERPRINT_H

#include "Report/Finding.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace cudalint {

/// The finding's line, or its message if it has none, as valid UTF-8.
std::string codeOf(const Finding &F);

std::string withoutSpaces(llvm::StringRef Code);

/// A hash for each finding. Repeats are numbered in order, so no two are equal.
std::vector<std::string> fingerprints(llvm::ArrayRef<Finding> Findings,
                                      llvm::StringRef Root);

} // namespace cudalint

#endif // CUDALINT_REPORT_FINGERPRINT_H
