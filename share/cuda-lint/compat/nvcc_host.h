//===- nvcc_host.h - What nvcc gives host code unasked --------------------===//

#ifndef CUDALINT_COMPAT_NVCC_HOST_H
#define CUDALINT_COMPAT_NVCC_HOST_H

#include <math.h>
#include <new>
#include <time.h>

// As templates, these give way to a program's own functions of the same name.
#define __CUDA_LINT_PAIR(Result, A, B)                                         \
  template <class = void> Result min(A, B);                                    \
  template <class = void> Result max(A, B);
#define __CUDA_LINT_PAIRS(Narrow, Wide)                                        \
  __CUDA_LINT_PAIR(Narrow, Narrow, Narrow)                                     \
  __CUDA_LINT_PAIR(Wide, Narrow, Wide)                                         \
  __CUDA_LINT_PAIR(Wide, Wide, Narrow)                                         \
  __CUDA_LINT_PAIR(Wide, Wide, Wide)
__CUDA_LINT_PAIRS(int, unsigned)
__CUDA_LINT_PAIRS(long, unsigned long)
__CUDA_LINT_PAIRS(long long, unsigned long long)
__CUDA_LINT_PAIRS(float, double)
#undef __CUDA_LINT_PAIRS
#undef __CUDA_LINT_PAIR

#endif // CUDALINT_COMPAT_NVCC_HOST_H
