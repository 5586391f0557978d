//===- with_standins.h - What a parse without a toolkit starts with -------===//

#ifndef CUDALINT_COMPAT_WITH_STANDINS_H
#define CUDALINT_COMPAT_WITH_STANDINS_H

#pragma clang system_header

#define __CUDA_LINT_STANDINS

// With it, the C library would turn memcpy and printf into other functions.
#undef _FORTIFY_SOURCE

#include "removed_warp.h"

#include "../standin/cuda_runtime.h"

#include "nvcc.h"
#include "removed.h"

#endif // CUDALINT_COMPAT_WITH_STANDINS_H
