//===- thrust.h - What Thrust dropped -------------------------------------===//

#if !defined(CUDALINT_COMPAT_REMOVED_THRUST_H) &&                              \
    !defined(__CUDA_LINT_WITHOUT_THRUST) && THRUST_VERSION >= 300000
#define CUDALINT_COMPAT_REMOVED_THRUST_H

#pragma clang system_header

#include "../removed_mark.h"

#include <cuda/std/type_traits>

THRUST_NAMESPACE_BEGIN
__CUDA_LINT_MEMBERS_BEGIN
template <class Argument, class Result> struct unary_function {
  using argument_type = Argument;
  using result_type = Result;
};

template <class First, class Second, class Result> struct binary_function {
  using first_argument_type = First;
  using second_argument_type = Second;
  using result_type = Result;
};

template <class T = void> struct identity : unary_function<T, T> {
  __host__ __device__ constexpr const T &operator()(const T &Value) const {
    return Value;
  }
};
template <> struct identity<void> {
  template <class T>
  __host__ __device__ constexpr T &&operator()(T &&Value) const {
    return static_cast<T &&>(Value);
  }
};

#define __CUDA_LINT_NEGATION(Class, Function)                                  \
  template <class Predicate> struct Class {                                    \
    __host__ __device__ explicit Class(Predicate Test) : pred(Test) {}         \
    template <class... T>                                                      \
    __host__ __device__ bool operator()(const T &...Values) {                  \
      return !pred(Values...);                                                 \
    }                                                                          \
    Predicate pred;                                                            \
  };                                                                           \
  template <class Predicate>                                                   \
  __host__ __device__ Class<Predicate> Function(const Predicate &Test) {       \
    return Class<Predicate>(Test);                                             \
  }
__CUDA_LINT_NEGATION(unary_negate, not1)
__CUDA_LINT_NEGATION(binary_negate, not2)
#undef __CUDA_LINT_NEGATION

struct null_type {};

template <class...> using void_t = void;
template <class T> using remove_cvref = ::cuda::std::remove_cvref<T>;
template <class T> using remove_cvref_t = ::cuda::std::remove_cvref_t<T>;
__CUDA_LINT_MEMBERS_END
THRUST_NAMESPACE_END

#endif // CUDALINT_COMPAT_REMOVED_THRUST_H
