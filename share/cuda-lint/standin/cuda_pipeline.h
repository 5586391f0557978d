// The primitives that copy to shared memory in the background.
#pragma once

#include "cuda_runtime.h"

__device__ void __pipeline_memcpy_async(void *dst, const void *src,
                                        size_t bytes, size_t zeros = 0);
__device__ void __pipeline_commit();
__device__ void __pipeline_wait_prior(size_t stage);
