//===- nvcc_atomics.h - Atomic operations that Clang lacks ----------------===//
//
// Those of newer GPUs are there for any target, since a file need not name one.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_COMPAT_NVCC_ATOMICS_H
#define CUDALINT_COMPAT_NVCC_ATOMICS_H

namespace __cuda_lint {
template <class T, bool = sizeof(T) == 16 && alignof(T) >= 16> struct Wide {};
template <class T> struct Wide<T, true> {
  typedef T Type;
};
} // namespace __cuda_lint

#define __CUDA_LINT_WIDE typename __cuda_lint::Wide<T>::Type
#define __CUDA_LINT_SCOPE(Scope)                                               \
  template <class T> __device__ __CUDA_LINT_WIDE atomicExch##Scope(T *, T);    \
  template <class T> __device__ __CUDA_LINT_WIDE atomicCAS##Scope(T *, T, T);  \
  template <class = void>                                                      \
  __device__ float2 atomicAdd##Scope(float2 *, float2);                        \
  template <class = void> __device__ float4 atomicAdd##Scope(float4 *, float4);
__CUDA_LINT_SCOPE()
__CUDA_LINT_SCOPE(_block)
__CUDA_LINT_SCOPE(_system)
#undef __CUDA_LINT_SCOPE
#undef __CUDA_LINT_WIDE

enum {
  __NV_ATOMIC_RELAXED,
  __NV_ATOMIC_CONSUME,
  __NV_ATOMIC_ACQUIRE,
  __NV_ATOMIC_RELEASE,
  __NV_ATOMIC_ACQ_REL,
  __NV_ATOMIC_SEQ_CST
};
enum {
  __NV_THREAD_SCOPE_THREAD,
  __NV_THREAD_SCOPE_BLOCK,
  __NV_THREAD_SCOPE_CLUSTER,
  __NV_THREAD_SCOPE_DEVICE,
  __NV_THREAD_SCOPE_SYSTEM
};

#define __CUDA_LINT_VALUE typename __cuda_lint::Same<T>::Type
// Each takes an order and a scope after these parameters.
#define __CUDA_LINT_BUILTIN(Result, Name, ...)                                 \
  template <class T>                                                           \
  __device__ Result __nv_atomic_##Name(__VA_ARGS__, int,                       \
                                       int = __NV_THREAD_SCOPE_SYSTEM);
#define __CUDA_LINT_UPDATE(Name)                                               \
  __CUDA_LINT_BUILTIN(T, fetch_##Name, T *, __CUDA_LINT_VALUE)                 \
  __CUDA_LINT_BUILTIN(void, Name, T *, __CUDA_LINT_VALUE)
__CUDA_LINT_UPDATE(add)
__CUDA_LINT_UPDATE(sub)
__CUDA_LINT_UPDATE(min)
__CUDA_LINT_UPDATE(max)
__CUDA_LINT_UPDATE(and)
__CUDA_LINT_UPDATE(or)
__CUDA_LINT_UPDATE(xor)
__CUDA_LINT_BUILTIN(T, load_n, const T *)
__CUDA_LINT_BUILTIN(void, load, const T *, void *)
__CUDA_LINT_BUILTIN(void, store_n, T *, __CUDA_LINT_VALUE)
__CUDA_LINT_BUILTIN(void, store, T *, const void *)
__CUDA_LINT_BUILTIN(T, exchange_n, T *, __CUDA_LINT_VALUE)
__CUDA_LINT_BUILTIN(void, exchange, T *, const void *, void *)
__CUDA_LINT_BUILTIN(bool, compare_exchange_n, T *, void *, __CUDA_LINT_VALUE,
                    bool, int)
__CUDA_LINT_BUILTIN(bool, compare_exchange, T *, void *, const void *, bool,
                    int)
__device__ void __nv_atomic_thread_fence(int, int = __NV_THREAD_SCOPE_SYSTEM);
#undef __CUDA_LINT_UPDATE
#undef __CUDA_LINT_BUILTIN
#undef __CUDA_LINT_VALUE

#endif // CUDALINT_COMPAT_NVCC_ATOMICS_H
