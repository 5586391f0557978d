// CUDA 12 no longer has this header.
#pragma once

#include "../../../../../removed_mark.h"

#include <memory>
#include <thrust/detail/config.h>

THRUST_NAMESPACE_BEGIN
namespace system {
namespace cuda {
namespace experimental {
template <class T>
struct __CUDA_LINT_REMOVED pinned_allocator : ::std::allocator<T> {
  template <class U> struct rebind {
    using other = pinned_allocator<U>;
  };
  pinned_allocator() = default;
  template <class U> pinned_allocator(const pinned_allocator<U> &) {}
};
} // namespace experimental
} // namespace cuda
} // namespace system

namespace cuda {
namespace experimental = system::cuda::experimental;
} // namespace cuda
THRUST_NAMESPACE_END
