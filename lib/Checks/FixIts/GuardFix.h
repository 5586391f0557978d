//===- GuardFix.h - Writes the guard that a kernel lacks ------------------===//

#ifndef CUDALINT_CHECKS_FIXITS_GUARDFIX_H
#define CUDALINT_CHECKS_FIXITS_GUARDFIX_H

#include "Checks/Base/UnitAnalysis.h"
#include "Checks/FixIts/EditPoints.h"

namespace cudalint {

struct GuardFix {
  /// As in "row >= height || col >= width".
  std::string Condition;
  /// None if the kernel may have launches that are not in the trace.
  Fix Edits;
};

/// The early return that keeps the surplus threads on Axes away from Faulty.
/// There is one if the kernel has the index in a variable and the size in a
/// parameter, and in no launch these threads have work or are waited for.
std::optional<GuardFix> guardFor(const Launch &L, const Access &Faulty,
                                 llvm::ArrayRef<unsigned> Axes, Analysis &Unit);

} // namespace cudalint

#endif // CUDALINT_CHECKS_FIXITS_GUARDFIX_H
