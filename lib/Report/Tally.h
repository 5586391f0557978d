//===- Tally.h - How many faults, habits and proofs a report has ----------===//

#ifndef CUDALINT_REPORT_TALLY_H
#define CUDALINT_REPORT_TALLY_H

#include "Report/Report.h"
#include "llvm/ADT/ArrayRef.h"

namespace cudalint {

/// Whether a check is about a habit, such as not looking at errors, and not
/// about something that goes wrong by itself.
bool isHabit(llvm::StringRef Check);

/// Findings by their check. Code that did not parse is no finding.
struct Tally {
  std::map<std::string, size_t> ByCheck;
  size_t Total = 0;

  /// "3 cuda-data-race, 1 cuda-memcpy-size", the commonest first.
  std::string text() const;
};
Tally faultsIn(llvm::ArrayRef<Finding> Findings);
Tally habitsIn(llvm::ArrayRef<Finding> Findings);

/// "1 file", "2 files". Many is the plural, unless an "s" makes it.
std::string counted(size_t Count, llvm::StringRef One,
                    llvm::StringRef Many = "");

/// "2 of 5 launches proved to fit, and 1 more under a condition". A launch
/// in the source counts once, with its worst verdict.
std::string provedText(llvm::ArrayRef<LaunchRow> Launches);

} // namespace cudalint

#endif // CUDALINT_REPORT_TALLY_H
