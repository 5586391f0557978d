//===- removed.h - What the toolkit once declared -------------------------===//
//
// The folder removed/ has a header for each library. Those that are not
// included here follow the library's own header: see RemovedDeclarations.cpp.
// Each name has a row in lib/Cuda/RemovedApi.def.
//
// A program may use one of these names for itself, now that it is free. If that
// clashes, it is parsed again without the name (see __CUDA_LINT_NAME), or else
// without the header, as with __CUDA_LINT_WITHOUT_CUB.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_COMPAT_REMOVED_H
#define CUDALINT_COMPAT_REMOVED_H

#include "removed/driver.h"
#include "removed/references.h"
#include "removed/runtime.h"

// A lambda in host code would prefer this to the host's function, so it is
// declared only for a program that does not parse without it.
#ifdef __CUDA_LINT_DEVICE_SYNCHRONIZE
extern "C" __device__ __CUDA_LINT_REMOVED cudaError_t cudaDeviceSynchronize();
#endif

#endif // CUDALINT_COMPAT_REMOVED_H
