//===- removed_runtime.h - Functions that the runtime dropped -------------===//

#ifndef CUDALINT_COMPAT_REMOVED_RUNTIME_H
#define CUDALINT_COMPAT_REMOVED_RUNTIME_H

#define CUDA_LINT_REMOVED __attribute__((annotate("cuda-lint-removed")))

extern "C" {
#if CUDART_VERSION >= 13000
CUDA_LINT_REMOVED cudaError_t cudaThreadSynchronize(void);
CUDA_LINT_REMOVED cudaError_t cudaThreadExit(void);
#endif
}

#endif // CUDALINT_COMPAT_REMOVED_RUNTIME_H
