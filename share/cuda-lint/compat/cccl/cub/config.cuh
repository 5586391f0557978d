// Adds the functors that CUB 3 dropped. Each header of CUB includes this one.

#include_next <cub/config.cuh>

#if CUB_VERSION >= 300000 && !defined(CUDALINT_COMPAT_CUB_CONFIG_CUH)
#define CUDALINT_COMPAT_CUB_CONFIG_CUH

#define __CUDA_LINT_FUNCTOR(Name, Result)                                      \
  struct __attribute__((annotate("cuda-lint-removed"))) Name {                 \
    template <class T, class U>                                                \
    __host__ __device__ auto operator()(T A, U B) const {                      \
      return Result;                                                           \
    }                                                                          \
  };

CUB_NAMESPACE_BEGIN
__CUDA_LINT_FUNCTOR(Max, A < B ? B : A)
__CUDA_LINT_FUNCTOR(Min, B < A ? B : A)
__CUDA_LINT_FUNCTOR(Sum, A + B)
__CUDA_LINT_FUNCTOR(Difference, A - B)
__CUDA_LINT_FUNCTOR(Division, A / B)
__CUDA_LINT_FUNCTOR(Equality, A == B)
__CUDA_LINT_FUNCTOR(Inequality, A != B)
CUB_NAMESPACE_END

#undef __CUDA_LINT_FUNCTOR
#endif
