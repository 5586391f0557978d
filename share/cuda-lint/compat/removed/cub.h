//===- cub.h - What CUB dropped -------------------------------------------===//

#if !defined(CUDALINT_COMPAT_REMOVED_CUB_H) &&                                 \
    !defined(__CUDA_LINT_WITHOUT_CUB) && CUB_VERSION >= 200800
#define CUDALINT_COMPAT_REMOVED_CUB_H

#pragma clang system_header

#include "../removed_mark.h"

#include <cuda/std/type_traits>

CUB_NAMESPACE_BEGIN
__CUDA_LINT_MEMBERS_BEGIN
template <bool Test, class Then, class Else> struct If {
  using Type = ::cuda::std::conditional_t<Test, Then, Else>;
};
template <bool Test, class T = void> struct EnableIf {};
template <class T> struct EnableIf<true, T> {
  using Type = T;
};
template <class A, class B> struct Equals {
  enum { VALUE = __is_same(A, B), NEGATE = !VALUE };
};
template <class T> struct IsPointer {
  enum { VALUE = __is_pointer(T) };
};
template <class T> struct IsVolatile {
  enum { VALUE = __is_volatile(T) };
};
template <class T> struct RemoveQualifiers {
  using Type = ::cuda::std::remove_cv_t<T>;
};
__CUDA_LINT_MEMBERS_END
CUB_NAMESPACE_END

#if CUB_VERSION >= 300000
// These were macros. As functions they leave a program's #ifndef as it is.
#define __CUDA_LINT_FORMULA(Name, Result)                                      \
  template <class T, class U>                                                  \
  __host__ __device__                                                          \
      __CUDA_LINT_REMOVED constexpr ::cuda::std::common_type_t<T, U>           \
      Name(T A, U B) {                                                         \
    return Result;                                                             \
  }
__CUDA_LINT_FORMULA(CUB_MAX, A < B ? B : A)
__CUDA_LINT_FORMULA(CUB_MIN, B < A ? B : A)
__CUDA_LINT_FORMULA(CUB_QUOTIENT_FLOOR, A / B)
__CUDA_LINT_FORMULA(CUB_QUOTIENT_CEILING, (A + B - 1) / B)
__CUDA_LINT_FORMULA(CUB_ROUND_DOWN_NEAREST, A - A % B)
__CUDA_LINT_FORMULA(CUB_ROUND_UP_NEAREST, (A + B - 1) - (A + B - 1) % B)

#define __CUDA_LINT_FUNCTOR(Name, Result)                                      \
  struct Name {                                                                \
    template <class T, class U>                                                \
    __host__ __device__ auto operator()(T A, U B) const {                      \
      return Result;                                                           \
    }                                                                          \
  };

CUB_NAMESPACE_BEGIN
// Programs specialise this one, which needs it in the namespace itself.
template <class T> struct __CUDA_LINT_REMOVED FpLimits {
  static __host__ __device__ T Max();
  static __host__ __device__ T Lowest();
};

__CUDA_LINT_MEMBERS_BEGIN
__CUDA_LINT_FUNCTOR(Max, A < B ? B : A)
__CUDA_LINT_FUNCTOR(Min, B < A ? B : A)
__CUDA_LINT_FUNCTOR(Sum, A + B)
__CUDA_LINT_FUNCTOR(Difference, A - B)
__CUDA_LINT_FUNCTOR(Division, A / B)
__CUDA_LINT_FUNCTOR(Equality, A == B)
__CUDA_LINT_FUNCTOR(Inequality, A != B)
__CUDA_LINT_FORMULA(DivideAndRoundUp, A / B + (A % B != 0))

template <int Number> struct Int2Type {
  enum { VALUE = Number };
};
template <class T, int Count> struct ArrayWrapper {
  T array[Count];
};
template <class T> __device__ void Swap(T &, T &) {}
template <int Count>
__host__ __device__ cudaError_t AliasTemporaries(void *, size_t &,
                                                 void *(&)[Count],
                                                 const size_t (&)[Count]);

__device__ unsigned LaneId();
__device__ unsigned WarpId();
__device__ unsigned LaneMaskLt();
__device__ unsigned LaneMaskLe();
__device__ unsigned LaneMaskGt();
__device__ unsigned LaneMaskGe();
__device__ void BAR(int);
__device__ void CTA_SYNC();
__device__ int CTA_SYNC_AND(int);
__device__ int CTA_SYNC_OR(int);
__device__ void WARP_SYNC(unsigned);
__device__ int WARP_ANY(int, unsigned);
__device__ int WARP_ALL(int, unsigned);
__device__ int WARP_BALLOT(int, unsigned);
__device__ unsigned SHFL_IDX_SYNC(unsigned, int, unsigned);
__device__ unsigned SHFL_IDX_SYNC(unsigned, int, int, unsigned);
__device__ unsigned SHL_ADD(unsigned, unsigned, unsigned);
__device__ unsigned SHR_ADD(unsigned, unsigned, unsigned);
__device__ unsigned IADD3(unsigned, unsigned, unsigned);
__device__ void BFI(unsigned &, unsigned, unsigned, unsigned, unsigned);
__device__ int PRMT(unsigned, unsigned, unsigned);
__device__ float FMUL_RZ(float, float);
__device__ float FFMA_RZ(float, float, float);
__device__ void ThreadTrap();

struct DeviceSpmv {
  template <class T>
  static __host__ __device__ cudaError_t CsrMV(void *, size_t &, const T *,
                                               const int *, const int *,
                                               const T *, T *, int, int, int,
                                               cudaStream_t = 0, bool = false);
};
__CUDA_LINT_MEMBERS_END
CUB_NAMESPACE_END

#undef __CUDA_LINT_FUNCTOR
#undef __CUDA_LINT_FORMULA

namespace __cuda_lint {
template <class... Arguments> constexpr bool EndsInStreamAndFlag = false;
template <class Stream>
constexpr bool EndsInStreamAndFlag<Stream, bool> =
    __is_same(Stream, cudaStream_t) || __is_same(Stream, decltype(nullptr)) ||
    __is_integral(Stream);
template <class First, class Second, class Third, class... Rest>
constexpr bool EndsInStreamAndFlag<First, Second, Third, Rest...> =
    EndsInStreamAndFlag<Second, Third, Rest...>;
} // namespace __cuda_lint

// A device-wide algorithm with debug_synchronous after its stream.
// RemovedDeclarations.cpp puts this into the algorithms' classes.
#define __CUDA_LINT_DEBUG_SYNCHRONOUS(Name)                                    \
  template <class... Given, class... Arguments,                                \
            ::cuda::std::enable_if_t<                                          \
                ::__cuda_lint::EndsInStreamAndFlag<Arguments...>, int> = 0>    \
  static __host__ __device__ __CUDA_LINT_REMOVED cudaError_t Name(             \
      void *, size_t &, Arguments... debug_synchronous) {                      \
    return cudaSuccess;                                                        \
  }
#endif

#endif // CUDALINT_COMPAT_REMOVED_CUB_H
