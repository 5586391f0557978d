//===- removed_in_13.h - What CUDA 13 dropped or changed ------------------===//
//
// The fields of cudaDeviceProp are in lib/Frontend/Dialect/RemovedFields.cpp.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_COMPAT_REMOVED_IN_13_H
#define CUDALINT_COMPAT_REMOVED_IN_13_H

#include "removed_mark.h"

struct __CUDA_LINT_REMOVED cudaLaunchParams {
  void *func;
  dim3 gridDim, blockDim;
  void **args;
  size_t sharedMem;
  cudaStream_t stream;
};

#define cudaCooperativeLaunchMultiDeviceNoPreSync 1
#define cudaCooperativeLaunchMultiDeviceNoPostSync 2

#define __CUDA_LINT_CALL __CUDA_LINT_REMOVED cudaError_t

extern "C" {
__CUDA_LINT_CALL cudaThreadSynchronize(void);
__CUDA_LINT_CALL cudaThreadExit(void);
__CUDA_LINT_CALL cudaThreadGetLimit(size_t *, cudaLimit);
__CUDA_LINT_CALL cudaThreadSetLimit(cudaLimit, size_t);
__CUDA_LINT_CALL cudaThreadGetCacheConfig(cudaFuncCache *);
__CUDA_LINT_CALL cudaThreadSetCacheConfig(cudaFuncCache);
__CUDA_LINT_CALL cudaSetDoubleForDevice(double *);
__CUDA_LINT_CALL cudaSetDoubleForHost(double *);
__CUDA_LINT_CALL cudaLaunchCooperativeKernelMultiDevice(cudaLaunchParams *,
                                                        unsigned, unsigned = 0);
}

// The old signatures, as overloads of the new.
__CUDA_LINT_CALL cudaMemPrefetchAsync(const void *, size_t, int,
                                      cudaStream_t = 0);
__CUDA_LINT_CALL cudaMemAdvise(const void *, size_t, cudaMemoryAdvise, int);

#ifndef __CUDA_LINT_STANDINS
__CUDA_LINT_CALL cudaGraphAddDependencies(cudaGraph_t, const cudaGraphNode_t *,
                                          const cudaGraphNode_t *, size_t);
__CUDA_LINT_CALL cudaGraphRemoveDependencies(cudaGraph_t,
                                             const cudaGraphNode_t *,
                                             const cudaGraphNode_t *, size_t);
__CUDA_LINT_CALL cudaGraphGetEdges(cudaGraph_t, cudaGraphNode_t *,
                                   cudaGraphNode_t *, size_t *);
__CUDA_LINT_CALL cudaGraphNodeGetDependencies(cudaGraphNode_t,
                                              cudaGraphNode_t *, size_t *);
__CUDA_LINT_CALL cudaGraphNodeGetDependentNodes(cudaGraphNode_t,
                                                cudaGraphNode_t *, size_t *);
__CUDA_LINT_CALL cudaGraphAddNode(cudaGraphNode_t *, cudaGraph_t,
                                  const cudaGraphNode_t *, size_t,
                                  cudaGraphNodeParams *);
__CUDA_LINT_CALL cudaStreamGetCaptureInfo(cudaStream_t,
                                          cudaStreamCaptureStatus *,
                                          unsigned long long *, cudaGraph_t *,
                                          const cudaGraphNode_t **, size_t *);
__CUDA_LINT_CALL cudaStreamUpdateCaptureDependencies(cudaStream_t,
                                                     cudaGraphNode_t *, size_t,
                                                     unsigned = 0);
#endif

#undef __CUDA_LINT_CALL

#endif // CUDALINT_COMPAT_REMOVED_IN_13_H
