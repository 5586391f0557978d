//===- Omissions.h - What a run did not look at ---------------------------===//
//
// An omission is neither a finding nor a failure, and changes no exit status.
// Every format shows it, so that "clean" is not taken for more than it is.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_REPORT_OMISSIONS_H
#define CUDALINT_REPORT_OMISSIONS_H

#include "Report/Report.h"
#include "llvm/ADT/StringRef.h"

namespace cudalint {

struct Omission {
  enum class Kind { LeftOut, CutShort };

  Kind Is;
  std::string File;
  /// What was not looked at, to follow the file's name.
  std::string Text;

  /// The name under which formats list it among the checks.
  llvm::StringRef id() const;
};

/// One for each file and kind: first those that were left out, then by path.
std::vector<Omission> omissionsOf(const Report &R);

/// The first few of each kind, for formats that show a line for each. The last
/// that is kept tells how many more there are.
std::vector<Omission> firstOmissions(const Report &R);

} // namespace cudalint

#endif // CUDALINT_REPORT_OMISSIONS_H
