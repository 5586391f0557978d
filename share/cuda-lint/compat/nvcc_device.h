//===- nvcc_device.h - Device functions that Clang lacks ------------------===//
//
// These are templates, so that they give way to any that Clang has or gains.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_COMPAT_NVCC_DEVICE_H
#define CUDALINT_COMPAT_NVCC_DEVICE_H

// nvcc's device pass includes these unasked.
#ifdef __CUDA_ARCH__
#include <assert.h>
#include <stdio.h>
#endif

// See lib/Frontend/Dialect/SharedObjects.h.
#define __clShared __attribute__((annotate("cuda-lint-shared")))

namespace __cuda_lint {
template <class T> struct Same {
  typedef T Type;
};
} // namespace __cuda_lint

template <class T> __device__ T __ldca(const T *);
template <class T> __device__ T __ldcg(const T *);
template <class T> __device__ T __ldcs(const T *);
template <class T> __device__ T __ldcv(const T *);
template <class T> __device__ T __ldlu(const T *);
template <class T>
__device__ void __stcg(T *, typename __cuda_lint::Same<T>::Type);
template <class T>
__device__ void __stcs(T *, typename __cuda_lint::Same<T>::Type);
template <class T>
__device__ void __stwb(T *, typename __cuda_lint::Same<T>::Type);
template <class T>
__device__ void __stwt(T *, typename __cuda_lint::Same<T>::Type);

#define __CUDA_LINT_PAIRED(Name, ...)                                          \
  template <class = void> __device__ float2 Name##_rd(__VA_ARGS__);            \
  template <class = void> __device__ float2 Name##_rn(__VA_ARGS__);            \
  template <class = void> __device__ float2 Name##_ru(__VA_ARGS__);            \
  template <class = void> __device__ float2 Name##_rz(__VA_ARGS__);
__CUDA_LINT_PAIRED(__fadd2, float2, float2)
__CUDA_LINT_PAIRED(__fmul2, float2, float2)
__CUDA_LINT_PAIRED(__ffma2, float2, float2, float2)
#undef __CUDA_LINT_PAIRED

#define __CUDA_LINT_DEVICE template <class = void> __device__
__CUDA_LINT_DEVICE float __tanhf(float);
__CUDA_LINT_DEVICE int __signbit(double);
__CUDA_LINT_DEVICE void *__nv_aligned_device_malloc(size_t, size_t);
__CUDA_LINT_DEVICE unsigned __isGridConstant(const void *);

// Clang has these from sm_90 on, but a file need not name its target.
__CUDA_LINT_DEVICE unsigned __isCtaShared(const void *);
__CUDA_LINT_DEVICE unsigned __isClusterShared(const void *);
__CUDA_LINT_DEVICE void *__cluster_map_shared_rank(const void *, unsigned);
__CUDA_LINT_DEVICE unsigned __cluster_query_shared_rank(const void *);
__CUDA_LINT_DEVICE uint2 __cluster_map_shared_multicast(const void *, unsigned);
__CUDA_LINT_DEVICE unsigned __clusterDimIsSpecified();
__CUDA_LINT_DEVICE dim3 __clusterDim();
__CUDA_LINT_DEVICE dim3 __clusterIdx();
__CUDA_LINT_DEVICE dim3 __clusterGridDimInClusters();
__CUDA_LINT_DEVICE dim3 __clusterRelativeBlockIdx();
__CUDA_LINT_DEVICE unsigned __clusterRelativeBlockRank();
__CUDA_LINT_DEVICE unsigned __clusterSizeInBlocks();
__CUDA_LINT_DEVICE void __cluster_barrier_arrive();
__CUDA_LINT_DEVICE void __cluster_barrier_arrive_relaxed();
__CUDA_LINT_DEVICE void __cluster_barrier_wait();
__CUDA_LINT_DEVICE void __threadfence_cluster();
#undef __CUDA_LINT_DEVICE

#endif // CUDALINT_COMPAT_NVCC_DEVICE_H
