//===- removed_warp.h - Warp functions without a mask ---------------------===//
//
// nvcc has none from sm_70 on. Clang still defines them, and takes no attribute
// after a definition, so these declarations must come first.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_COMPAT_REMOVED_WARP_H
#define CUDALINT_COMPAT_REMOVED_WARP_H

#include "removed_mark.h"

#define __CUDA_LINT_WARP __attribute__((device)) __CUDA_LINT_REMOVED inline

static __CUDA_LINT_WARP int __all(int);
static __CUDA_LINT_WARP int __any(int);
static __CUDA_LINT_WARP unsigned __ballot(int);

#define __CUDA_LINT_SHUFFLES(T)                                                \
  __CUDA_LINT_WARP T __shfl(T, int, int);                                      \
  __CUDA_LINT_WARP T __shfl_up(T, unsigned, int);                              \
  __CUDA_LINT_WARP T __shfl_down(T, unsigned, int);                            \
  __CUDA_LINT_WARP T __shfl_xor(T, int, int);
__CUDA_LINT_SHUFFLES(int)
__CUDA_LINT_SHUFFLES(unsigned)
__CUDA_LINT_SHUFFLES(long)
__CUDA_LINT_SHUFFLES(unsigned long)
__CUDA_LINT_SHUFFLES(long long)
__CUDA_LINT_SHUFFLES(unsigned long long)
__CUDA_LINT_SHUFFLES(float)
__CUDA_LINT_SHUFFLES(double)

#undef __CUDA_LINT_SHUFFLES
#undef __CUDA_LINT_WARP

#endif // CUDALINT_COMPAT_REMOVED_WARP_H
