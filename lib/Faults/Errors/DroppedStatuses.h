//===- DroppedStatuses.h - Runtime calls that may fail unnoticed ----------===//

#ifndef CUDALINT_FAULTS_ERRORS_DROPPEDSTATUSES_H
#define CUDALINT_FAULTS_ERRORS_DROPPEDSTATUSES_H

#include "Trace/Trace.h"

namespace cudalint {

/// The allocations, copies, synchronisations and changes of attributes whose
/// status is never used, and that no later check covers. IsCheck tells the
/// unseen functions that check the last error.
std::vector<const Status *>
findDroppedStatuses(const Trace &Record,
                    llvm::function_ref<bool(const UnseenCall &)> IsCheck);

} // namespace cudalint

#endif // CUDALINT_FAULTS_ERRORS_DROPPEDSTATUSES_H
