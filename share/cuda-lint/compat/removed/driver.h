//===- driver.h - What the driver API dropped or changed ------------------===//

#if !defined(CUDALINT_COMPAT_REMOVED_DRIVER_H) &&                              \
    !defined(__CUDA_LINT_WITHOUT_DRIVER) && CUDA_VERSION >= 12000
#define CUDALINT_COMPAT_REMOVED_DRIVER_H

#pragma clang system_header

#include "../removed_mark.h"

#define __CUDA_LINT_CALL(...) __CUDA_LINT_FUNCTION(CUresult, __VA_ARGS__)
#define __CUDA_LINT_FORM(...) __CUDA_LINT_OLD_FORM(CUresult, __VA_ARGS__)

#if CUDA_VERSION >= 13000
__CUDA_LINT_CALL(cuCtxCreate_v2, CUcontext *, unsigned, CUdevice)
__CUDA_LINT_FORM(cuCtxCreate, CUcontext *, unsigned, CUdevice)
#endif

// The stand-ins have neither form of the others.
#ifndef __CUDA_LINT_STANDINS
__CUDA_LINT_CONSTANT(CUdevice_attribute,
                     CU_DEVICE_ATTRIBUTE_CAN_USE_STREAM_MEM_OPS, 92)
__CUDA_LINT_CONSTANT(CUdevice_attribute,
                     CU_DEVICE_ATTRIBUTE_CAN_USE_64_BIT_STREAM_MEM_OPS_V2, 122)
__CUDA_LINT_CONSTANT(CUdevice_attribute,
                     CU_DEVICE_ATTRIBUTE_CAN_USE_STREAM_WAIT_VALUE_NOR_V2, 123)
__CUDA_LINT_CONSTANT(CUjit_target, CU_TARGET_COMPUTE_20, 20)
__CUDA_LINT_CONSTANT(CUjit_target, CU_TARGET_COMPUTE_21, 21)

__CUDA_LINT_CALL(cuGraphInstantiate_v2, CUgraphExec *, CUgraph, CUgraphNode *,
                 char *, size_t)
__CUDA_LINT_FORM(cuGraphInstantiate, CUgraphExec *, CUgraph, CUgraphNode *,
                 char *, size_t)
__CUDA_LINT_FORM(cuGraphExecUpdate, CUgraphExec, CUgraph, CUgraphNode *,
                 CUgraphExecUpdateResult *)
__CUDA_LINT_FORM(cuGetProcAddress, const char *, void **, int, cuuint64_t)

#if CUDA_VERSION >= 13000
__CUDA_LINT_CONSTANT(CUjit_target, CU_TARGET_COMPUTE_101, 101)
__CUDA_LINT_CONSTANT(CUjit_target, CU_TARGET_COMPUTE_101A,
                     CU_COMPUTE_ACCELERATED_TARGET_BASE + 101)
__CUDA_LINT_CONSTANT(CUjit_target, CU_TARGET_COMPUTE_101F,
                     CU_COMPUTE_FAMILY_TARGET_BASE + 101)

__CUDA_LINT_CALL(cuCtxCreate_v3, CUcontext *, CUexecAffinityParam *, int,
                 unsigned, CUdevice)
__CUDA_LINT_CALL(cuStreamGetCaptureInfo_v2, CUstream, CUstreamCaptureStatus *,
                 cuuint64_t *, CUgraph *, const CUgraphNode **, size_t *)

__CUDA_LINT_FORM(cuMemAdvise, CUdeviceptr, size_t, CUmem_advise, CUdevice)
__CUDA_LINT_FORM(cuMemPrefetchAsync, CUdeviceptr, size_t, CUdevice, CUstream)
__CUDA_LINT_FORM(cuGraphAddDependencies, CUgraph, const CUgraphNode *,
                 const CUgraphNode *, size_t)
__CUDA_LINT_FORM(cuGraphRemoveDependencies, CUgraph, const CUgraphNode *,
                 const CUgraphNode *, size_t)
__CUDA_LINT_FORM(cuGraphGetEdges, CUgraph, CUgraphNode *, CUgraphNode *,
                 size_t *)
__CUDA_LINT_FORM(cuGraphNodeGetDependencies, CUgraphNode, CUgraphNode *,
                 size_t *)
__CUDA_LINT_FORM(cuGraphNodeGetDependentNodes, CUgraphNode, CUgraphNode *,
                 size_t *)
__CUDA_LINT_FORM(cuGraphAddNode, CUgraphNode *, CUgraph, const CUgraphNode *,
                 size_t, CUgraphNodeParams *)
__CUDA_LINT_FORM(cuStreamGetCaptureInfo, CUstream, CUstreamCaptureStatus *,
                 cuuint64_t *, CUgraph *, const CUgraphNode **, size_t *)
__CUDA_LINT_FORM(cuStreamUpdateCaptureDependencies, CUstream, CUgraphNode *,
                 size_t, unsigned)
__CUDA_LINT_FORM(cuMemcpyBatchAsync, CUdeviceptr *, CUdeviceptr *, size_t *,
                 size_t, CUmemcpyAttributes *, size_t *, size_t,
                 size_t *failIdx, CUstream)
__CUDA_LINT_FORM(cuMemcpy3DBatchAsync, size_t, CUDA_MEMCPY3D_BATCH_OP *,
                 size_t *failIdx, unsigned long long, CUstream)
#endif
#endif

#undef __CUDA_LINT_FORM
#undef __CUDA_LINT_CALL

#endif // CUDALINT_COMPAT_REMOVED_DRIVER_H
