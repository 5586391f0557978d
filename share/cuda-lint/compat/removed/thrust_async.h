//===- thrust_async.h - Thrust's asynchronous algorithms ------------------===//

#if !defined(CUDALINT_COMPAT_REMOVED_THRUST_ASYNC_H) &&                        \
    !defined(__CUDA_LINT_WITHOUT_THRUST_ASYNC)
#define CUDALINT_COMPAT_REMOVED_THRUST_ASYNC_H

#pragma clang system_header

#include "../removed_mark.h"

#include <cuda/std/iterator>
#include <thrust/execution_policy.h>

THRUST_NAMESPACE_BEGIN
__CUDA_LINT_MEMBERS_BEGIN
struct new_stream_t {};
constexpr new_stream_t new_stream;

struct device_event {
  device_event() = default;
  explicit device_event(new_stream_t);
  bool valid_stream() const;
  bool ready() const;
  void wait();
};

template <class T> struct device_future : device_event {
  using device_event::device_event;
  bool valid_content() const { return true; }
  T get() { __builtin_trap(); }
  T extract() { __builtin_trap(); }
};

template <class... Events> device_event when_all(Events &&...) { return {}; }
__CUDA_LINT_MEMBERS_END

namespace __CUDA_LINT_REMOVED async {
#define __CUDA_LINT_ALGORITHM(Name)                                            \
  template <class... T> device_event Name(T &&...) { return {}; }
__CUDA_LINT_ALGORITHM(copy)
__CUDA_LINT_ALGORITHM(exclusive_scan)
__CUDA_LINT_ALGORITHM(for_each)
__CUDA_LINT_ALGORITHM(inclusive_scan)
__CUDA_LINT_ALGORITHM(reduce_into)
__CUDA_LINT_ALGORITHM(sort)
__CUDA_LINT_ALGORITHM(stable_sort)
__CUDA_LINT_ALGORITHM(transform)
#undef __CUDA_LINT_ALGORITHM

// The result has the type of the first value, or else of the elements.
template <class Input>
device_future<::cuda::std::iter_value_t<Input>> reduce(Input, Input) {
  return {};
}
template <class Input, class T, class... Operator>
device_future<T> reduce(Input, Input, T, Operator...) {
  return {};
}
template <class Policy, class Input, class... Rest>
auto reduce(const Policy &, Input First, Input Last, Rest... Others)
    -> decltype(async::reduce(First, Last, Others...)) {
  return {};
}
} // namespace __CUDA_LINT_REMOVED async
THRUST_NAMESPACE_END

#endif // CUDALINT_COMPAT_REMOVED_THRUST_ASYNC_H
