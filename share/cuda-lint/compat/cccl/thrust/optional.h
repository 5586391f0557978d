// CUDA 13 no longer has this header.
#pragma once

#include "../../removed_mark.h"

#include <cuda/std/optional>
#include <thrust/detail/config.h>

THRUST_NAMESPACE_BEGIN
__CUDA_LINT_MEMBERS_BEGIN
template <class T> using optional = ::cuda::std::optional<T>;
using nullopt_t = ::cuda::std::nullopt_t;
constexpr nullopt_t nullopt = ::cuda::std::nullopt;
template <class T>
__host__ __device__ constexpr optional<T> make_optional(T Value) {
  return Value;
}
__CUDA_LINT_MEMBERS_END
THRUST_NAMESPACE_END
