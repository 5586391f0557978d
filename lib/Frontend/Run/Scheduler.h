//===- Scheduler.h - Analyses the units of a plan -------------------------===//

#ifndef CUDALINT_FRONTEND_RUN_SCHEDULER_H
#define CUDALINT_FRONTEND_RUN_SCHEDULER_H

#include "Frontend/Project/Unit.h"
#include "Frontend/Run/Workers.h"

namespace cudalint {

/// What a worker has sent about Work, or the failure that it met.
UnitOutcome outcomeOf(const Unit &Work, llvm::Expected<std::string> Sent);

/// Calls Analyze for each unit in a process of its own, and Progress after each
/// with the numbers of units done and known. A fragment that another unit has
/// read is left out. The results are in an order that timing does not change.
/// Keep, if given, sees each whole outcome.
std::vector<UnitResult>
runUnits(llvm::ArrayRef<Unit> Units, const WorkerLimits &Limits,
         llvm::function_ref<UnitOutcome(const Unit &)> Analyze,
         llvm::function_ref<void(size_t, size_t)> Progress,
         llvm::function_ref<void(const Unit &, const UnitOutcome &)> Keep = {});

} // namespace cudalint

#endif // CUDALINT_FRONTEND_RUN_SCHEDULER_H
