//===- removed.h - What the toolkit once declared -------------------------===//
//
// A program may use one of these names for itself, now that it is free. Such a
// program is parsed again, with __CUDA_LINT_WITHOUT_REMOVED.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_COMPAT_REMOVED_H
#define CUDALINT_COMPAT_REMOVED_H

#ifndef __CUDA_LINT_WITHOUT_REMOVED
#if CUDART_VERSION >= 12000
#include "removed_in_12.h"
#endif
#if CUDART_VERSION >= 13000
#include "removed_in_13.h"
#endif
#endif

// A lambda in host code would prefer this to the host's function, so it is
// declared only for a program that does not parse without it.
#ifdef __CUDA_LINT_DEVICE_SYNCHRONIZE
extern "C" __device__ __CUDA_LINT_REMOVED cudaError_t cudaDeviceSynchronize();
#endif

#endif // CUDALINT_COMPAT_REMOVED_H
