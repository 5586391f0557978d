//===- nvcc_language.h - nvcc's macros, qualifiers and traits -------------===//
//
// The macros that depend on the command come from lib/Frontend/Flags.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_COMPAT_NVCC_LANGUAGE_H
#define CUDALINT_COMPAT_NVCC_LANGUAGE_H

#ifndef __CUDACC_VER_MAJOR__
#define __CUDACC_VER_MAJOR__ 13
#define __CUDACC_VER_MINOR__ 0
#define __CUDACC_VER_BUILD__ 0
#endif

// Thrust, CUB and libcu++ have branches that Clang needs. They choose their
// compiler once, so they do it here, before we claim to be nvcc.
#if __has_include(<cuda/std/__cccl/compiler.h>)
#include <cuda/std/__cccl/compiler.h>
#endif

// Clang's headers define this as nothing, which `#if __CUDACC__` cannot test.
#undef __CUDACC__
#define __CUDACC__ 1
#define __NVCC__ 1
#define __NVCC_DIAG_PRAGMA_SUPPORT__ 1
#define __CUDA_API_VER_MAJOR__ __CUDACC_VER_MAJOR__
#define __CUDA_API_VER_MINOR__ __CUDACC_VER_MINOR__
#if CUDART_VERSION >= 12080
#define __CUDACC_DEVICE_ATOMIC_BUILTINS__ 1
#endif
#ifdef __CUDA_ARCH__
#define CUDA_DOUBLE_MATH_FUNCTIONS 1
#endif

// A file that names no target may be meant for a GPU with clusters.
#define _CG_HAS_CLUSTER_GROUP

// Clang ignores the first of these qualifiers, does not know the second, and
// allows the third neither empty nor beyond 8 blocks. lib/Cuda/Recognizers.cpp
// reads the marks.
#undef __managed__
#undef __block_size__
#undef __cluster_dims__
#define __managed__ __attribute__((device, annotate("cuda-lint-managed")))
#define __CUDA_LINT_TUPLE(...) , __VA_ARGS__
#define __CUDA_LINT_TUPLE_OR_NOTHING(...)                                      \
  __VA_OPT__(__CUDA_LINT_TUPLE __VA_ARGS__)
#define __block_size__(Block, ...)                                             \
  __attribute__((annotate("cuda-lint-block-size" __CUDA_LINT_TUPLE Block       \
                              __CUDA_LINT_TUPLE_OR_NOTHING(__VA_ARGS__))))
#define __cluster_dims__(...)                                                  \
  __attribute__((annotate("cuda-lint-cluster-dims" __VA_OPT__(, ) __VA_ARGS__)))

// lib/Frontend/Dialect/BuiltinClasses.cpp sets these for each T, in this order.
template <class T> struct __cuda_lint_lambda {
  enum : bool { __for_both = 0, __for_device = 0, __with_return_type = 0 };
};
#define __nv_is_extended_host_device_lambda_closure_type(...)                  \
  (static_cast<bool>(::__cuda_lint_lambda<__VA_ARGS__>::__for_both))
#define __nv_is_extended_device_lambda_closure_type(...)                       \
  (static_cast<bool>(::__cuda_lint_lambda<__VA_ARGS__>::__for_device))
#define __nv_is_extended_device_lambda_with_preserved_return_type(...)         \
  (static_cast<bool>(::__cuda_lint_lambda<__VA_ARGS__>::__with_return_type))

#endif // CUDALINT_COMPAT_NVCC_LANGUAGE_H
