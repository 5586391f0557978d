// CUDA 13 no longer has this header.
#pragma once

#include "../../../removed_mark.h"

#include <cub/util_debug.cuh>

CUB_NAMESPACE_BEGIN
__CUDA_LINT_MEMBERS_BEGIN
struct GridBarrier {
  __device__ void Sync() const;
};
struct GridBarrierLifetime : GridBarrier {
  cudaError_t Setup(int);
  cudaError_t HostReset();
};
__CUDA_LINT_MEMBERS_END
CUB_NAMESPACE_END
