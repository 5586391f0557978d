//===- Workers.h - Runs jobs in processes of their own --------------------===//
//
// A job that crashes, hangs or exhausts its memory costs only itself.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_FRONTEND_RUN_WORKERS_H
#define CUDALINT_FRONTEND_RUN_WORKERS_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include <string>

namespace cudalint {

struct WorkerLimits {
  /// How many jobs run at once.
  unsigned Jobs = 1;
  /// For each job; 0 is no limit.
  unsigned CpuSeconds = 0;
  unsigned Megabytes = 0;
};

/// Calls Job in a forked process for each index below Count. As each one ends,
/// Done gets its text in this process, or the reason why there is none. The
/// caller must have no other thread.
void runWorkers(
    size_t Count, const WorkerLimits &Limits,
    llvm::function_ref<std::string(size_t)> Job,
    llvm::function_ref<void(size_t, llvm::Expected<std::string>)> Done);

} // namespace cudalint

#endif // CUDALINT_FRONTEND_RUN_WORKERS_H
