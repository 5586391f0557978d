//===- with_standins.h - What a parse without a toolkit starts with -------===//

#ifndef CUDALINT_COMPAT_WITH_STANDINS_H
#define CUDALINT_COMPAT_WITH_STANDINS_H

#pragma clang system_header

#define __CUDA_LINT_STANDINS

#include "removed_warp.h"

#include "../standin/cuda_runtime.h"

#include "nvcc_device.h"
#include "nvcc_host.h"
#include "removed.h"

#endif // CUDALINT_COMPAT_WITH_STANDINS_H
