//===- GuardFix.h - Writes the guard that a kernel lacks ------------------===//

#ifndef CUDALINT_CHECKS_FIXITS_GUARDFIX_H
#define CUDALINT_CHECKS_FIXITS_GUARDFIX_H

#include "Checks/Base/UnitAnalysis.h"
#include "Faults/Bounds/AccessFaults.h"

namespace cudalint {

struct GuardFix {
  /// As in "row >= height || col >= width".
  std::string Condition;
  clang::FixItHint Insertion;
};

/// The early return that mends F, if the kernel has the index in a variable and
/// the size in a parameter, and no thread waits for another.
std::optional<GuardFix> guardFor(const AccessFault &F, Analysis &Unit);

} // namespace cudalint

#endif // CUDALINT_CHECKS_FIXITS_GUARDFIX_H
