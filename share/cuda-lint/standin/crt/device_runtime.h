// The part of the runtime API that kernels may call.
#pragma once

#include "../cuda_runtime_api.h"

#define cudaStreamTailLaunch ((cudaStream_t)3)
#define cudaStreamFireAndForget ((cudaStream_t)4)

#ifdef __CUDA__
extern "C" {
// Clang turns a launch from a kernel into calls of these two.
__device__ void *cudaGetParameterBuffer(size_t alignment, size_t bytes);
__device__ cudaError_t cudaLaunchDevice(void *kernel, void *arguments,
                                        dim3 grid, dim3 block,
                                        unsigned sharedBytes,
                                        cudaStream_t stream);

__device__ cudaError_t cudaGetLastError();
__device__ cudaError_t cudaPeekAtLastError();
__device__ const char *cudaGetErrorName(cudaError_t error);
__device__ const char *cudaGetErrorString(cudaError_t error);
__device__ cudaError_t cudaGetDevice(int *device);
__device__ cudaError_t cudaGetDeviceCount(int *count);
__device__ cudaError_t cudaDeviceGetAttribute(int *value,
                                              cudaDeviceAttr attribute,
                                              int device);
__device__ cudaError_t cudaDeviceGetLimit(size_t *value, cudaLimit limit);
__device__ cudaError_t cudaMalloc(void **pointer, size_t bytes);
__device__ cudaError_t cudaFree(void *pointer);
__device__ cudaError_t cudaMemcpyAsync(void *dst, const void *src, size_t bytes,
                                       cudaMemcpyKind kind,
                                       cudaStream_t stream = 0);
__device__ cudaError_t cudaMemsetAsync(void *dst, int value, size_t bytes,
                                       cudaStream_t stream = 0);
__device__ cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream,
                                                 unsigned flags);
__device__ cudaError_t cudaStreamDestroy(cudaStream_t stream);
__device__ cudaError_t cudaStreamWaitEvent(cudaStream_t stream,
                                           cudaEvent_t event,
                                           unsigned flags = 0);
__device__ cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event,
                                                unsigned flags);
__device__ cudaError_t cudaEventRecord(cudaEvent_t event,
                                       cudaStream_t stream = 0);
__device__ cudaError_t cudaEventDestroy(cudaEvent_t event);
}
#endif
