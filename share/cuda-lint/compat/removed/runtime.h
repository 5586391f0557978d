//===- runtime.h - What the runtime dropped or changed --------------------===//
//
// The fields of cudaDeviceProp are in lib/Frontend/Dialect/RemovedFields.cpp.
//
//===----------------------------------------------------------------------===//

#if !defined(CUDALINT_COMPAT_REMOVED_RUNTIME_H) &&                             \
    !defined(__CUDA_LINT_WITHOUT_RUNTIME) && CUDART_VERSION >= 12000
#define CUDALINT_COMPAT_REMOVED_RUNTIME_H

#pragma clang system_header

#include "../removed_mark.h"

#define __CUDA_LINT_CALL(...) __CUDA_LINT_FUNCTION(cudaError_t, __VA_ARGS__)
#define __CUDA_LINT_FORM(...) __CUDA_LINT_OLD_FORM(cudaError_t, __VA_ARGS__)

typedef enum __CUDA_LINT_REMOVED cudaOutputMode {
  cudaKeyValuePair __CUDA_LINT_REMOVED,
  cudaCSV __CUDA_LINT_REMOVED
} cudaOutputMode_t __CUDA_LINT_REMOVED;
typedef cudaTextureDesc cudaTextureDesc_v2 __CUDA_LINT_REMOVED;
__CUDA_LINT_REMOVED const cudaDeviceProp cudaDevicePropDontCare = {};

__CUDA_LINT_CALL(cudaProfilerInitialize, const char *, const char *,
                 cudaOutputMode_t)
__CUDA_LINT_CALL(cudaCreateTextureObject_v2, cudaTextureObject_t *,
                 const cudaResourceDesc *, const cudaTextureDesc *,
                 const cudaResourceViewDesc *)
__CUDA_LINT_CALL(cudaGetTextureObjectTextureDesc_v2, cudaTextureDesc *,
                 cudaTextureObject_t)

#if CUDART_VERSION >= 13000
struct __CUDA_LINT_REMOVED cudaLaunchParams {
  void *func;
  dim3 gridDim, blockDim;
  void **args;
  size_t sharedMem;
  cudaStream_t stream;
};

__CUDA_LINT_CONSTANT(int, cudaCooperativeLaunchMultiDeviceNoPreSync, 1)
__CUDA_LINT_CONSTANT(int, cudaCooperativeLaunchMultiDeviceNoPostSync, 2)
__CUDA_LINT_CONSTANT(cudaDeviceAttr, cudaDevAttrCooperativeMultiDeviceLaunch,
                     96)
__CUDA_LINT_CONSTANT(cudaDeviceAttr,
                     cudaDevAttrMaxTimelineSemaphoreInteropSupported, 114)

__CUDA_LINT_CALL(cudaThreadSynchronize, void)
__CUDA_LINT_CALL(cudaThreadExit, void)
__CUDA_LINT_CALL(cudaThreadGetLimit, size_t *, cudaLimit)
__CUDA_LINT_CALL(cudaThreadSetLimit, cudaLimit, size_t)
__CUDA_LINT_CALL(cudaThreadGetCacheConfig, cudaFuncCache *)
__CUDA_LINT_CALL(cudaThreadSetCacheConfig, cudaFuncCache)
__CUDA_LINT_CALL(cudaSetDoubleForDevice, double *)
__CUDA_LINT_CALL(cudaSetDoubleForHost, double *)
__CUDA_LINT_CALL(cudaLaunchCooperativeKernelMultiDevice, cudaLaunchParams *,
                 unsigned, unsigned = 0)

__CUDA_LINT_CALL(cudaGetDeviceProperties_v2, cudaDeviceProp *, int)
__CUDA_LINT_CALL(cudaEventElapsedTime_v2, float *, cudaEvent_t, cudaEvent_t)
__CUDA_LINT_CALL(cudaMemAdvise_v2, const void *, size_t, cudaMemoryAdvise,
                 cudaMemLocation)
__CUDA_LINT_CALL(cudaMemPrefetchAsync_v2, const void *, size_t, cudaMemLocation,
                 unsigned, cudaStream_t = 0)
__CUDA_LINT_CALL(cudaGraphAddDependencies_v2, cudaGraph_t,
                 const cudaGraphNode_t *, const cudaGraphNode_t *,
                 const cudaGraphEdgeData *, size_t)
__CUDA_LINT_CALL(cudaStreamGetCaptureInfo_v2, cudaStream_t,
                 cudaStreamCaptureStatus *, unsigned long long * = 0,
                 cudaGraph_t * = 0, const cudaGraphNode_t ** = 0, size_t * = 0)
__CUDA_LINT_CALL(cudaStreamGetCaptureInfo_v3, cudaStream_t,
                 cudaStreamCaptureStatus *, unsigned long long * = 0,
                 cudaGraph_t * = 0, const cudaGraphNode_t ** = 0,
                 const cudaGraphEdgeData ** = 0, size_t * = 0)

__CUDA_LINT_FORM(cudaMemPrefetchAsync, const void *, size_t, int,
                 cudaStream_t = 0)
__CUDA_LINT_FORM(cudaMemAdvise, const void *, size_t, cudaMemoryAdvise, int)
__CUDA_LINT_FORM(cudaGraphAddDependencies, cudaGraph_t, const cudaGraphNode_t *,
                 const cudaGraphNode_t *, size_t)
__CUDA_LINT_FORM(cudaStreamGetCaptureInfo, cudaStream_t,
                 cudaStreamCaptureStatus *, unsigned long long *, cudaGraph_t *,
                 const cudaGraphNode_t **, size_t *)

// The stand-ins have neither form of these.
#ifndef __CUDA_LINT_STANDINS
__CUDA_LINT_CONSTANT(cudaCGScope, cudaCGScopeMultiGrid, 2)

__CUDA_LINT_CALL(cudaGraphRemoveDependencies_v2, cudaGraph_t,
                 const cudaGraphNode_t *, const cudaGraphNode_t *,
                 const cudaGraphEdgeData *, size_t)
__CUDA_LINT_CALL(cudaGraphGetEdges_v2, cudaGraph_t, cudaGraphNode_t *,
                 cudaGraphNode_t *, cudaGraphEdgeData *, size_t *)
__CUDA_LINT_CALL(cudaGraphNodeGetDependencies_v2, cudaGraphNode_t,
                 cudaGraphNode_t *, cudaGraphEdgeData *, size_t *)
__CUDA_LINT_CALL(cudaGraphNodeGetDependentNodes_v2, cudaGraphNode_t,
                 cudaGraphNode_t *, cudaGraphEdgeData *, size_t *)
__CUDA_LINT_CALL(cudaGraphAddNode_v2, cudaGraphNode_t *, cudaGraph_t,
                 const cudaGraphNode_t *, const cudaGraphEdgeData *, size_t,
                 cudaGraphNodeParams *)
__CUDA_LINT_CALL(cudaStreamUpdateCaptureDependencies_v2, cudaStream_t,
                 cudaGraphNode_t *, const cudaGraphEdgeData *, size_t,
                 unsigned = 0)
__CUDA_LINT_CALL(cudaSignalExternalSemaphoresAsync_v2,
                 const cudaExternalSemaphore_t *,
                 const cudaExternalSemaphoreSignalParams *, unsigned,
                 cudaStream_t = 0)
__CUDA_LINT_CALL(cudaWaitExternalSemaphoresAsync_v2,
                 const cudaExternalSemaphore_t *,
                 const cudaExternalSemaphoreWaitParams *, unsigned,
                 cudaStream_t = 0)

__CUDA_LINT_FORM(cudaGraphRemoveDependencies, cudaGraph_t,
                 const cudaGraphNode_t *, const cudaGraphNode_t *, size_t)
__CUDA_LINT_FORM(cudaGraphGetEdges, cudaGraph_t, cudaGraphNode_t *,
                 cudaGraphNode_t *, size_t *)
__CUDA_LINT_FORM(cudaGraphNodeGetDependencies, cudaGraphNode_t,
                 cudaGraphNode_t *, size_t *)
__CUDA_LINT_FORM(cudaGraphNodeGetDependentNodes, cudaGraphNode_t,
                 cudaGraphNode_t *, size_t *)
__CUDA_LINT_FORM(cudaGraphAddNode, cudaGraphNode_t *, cudaGraph_t,
                 const cudaGraphNode_t *, size_t, cudaGraphNodeParams *)
__CUDA_LINT_FORM(cudaStreamUpdateCaptureDependencies, cudaStream_t,
                 cudaGraphNode_t *, size_t, unsigned = 0)
__CUDA_LINT_FORM(cudaMemcpy3DBatchAsync, size_t, cudaMemcpy3DBatchOp *,
                 size_t *failIdx, unsigned long long, cudaStream_t)
template <class To, class From>
__CUDA_LINT_FORM(cudaMemcpyBatchAsync, To **, From **, size_t *, size_t,
                 cudaMemcpyAttributes *, size_t *, size_t, size_t *failIdx,
                 cudaStream_t)
template <class To, class From>
__CUDA_LINT_FORM(cudaMemcpyBatchAsync, To **, From **, size_t *, size_t,
                 cudaMemcpyAttributes, size_t *failIdx, cudaStream_t)
#endif
#endif

#undef __CUDA_LINT_FORM
#undef __CUDA_LINT_CALL

#endif // CUDALINT_COMPAT_REMOVED_RUNTIME_H
