//===- nvcc_device.h - Device functions that Clang lacks ------------------===//
//
// These are templates, so that they give way to any that Clang has or gains.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_COMPAT_NVCC_DEVICE_H
#define CUDALINT_COMPAT_NVCC_DEVICE_H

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

#endif // CUDALINT_COMPAT_NVCC_DEVICE_H
