//===- cub_iterators.h - CUB's own iterators ------------------------------===//

#if !defined(CUDALINT_COMPAT_REMOVED_CUB_ITERATORS_H) &&                       \
    !defined(__CUDA_LINT_WITHOUT_CUB_ITERATORS) && CUB_VERSION >= 300000
#define CUDALINT_COMPAT_REMOVED_CUB_ITERATORS_H

#pragma clang system_header

#include "../removed_mark.h"

#include <thrust/iterator/iterator_categories.h>

namespace __cuda_lint {
/// The analysis does not follow a library's iterators, so only the types count.
template <class Self, class Value, class Offset, class Reference = Value>
struct Iterator {
  using self_type = Self;
  using value_type = Value;
  using difference_type = Offset;
  using pointer = Value *;
  using reference = Reference;
  using iterator_category =
      THRUST_NS_QUALIFIER::random_access_device_iterator_tag;

#define __CUDA_LINT_GIVES(Result, Operator, Qualifier)                         \
  __host__ __device__ Result operator Operator Qualifier { __builtin_trap(); }
  __CUDA_LINT_GIVES(Reference, *(), const)
  __CUDA_LINT_GIVES(Reference, [](Offset), const)
  __CUDA_LINT_GIVES(pointer, ->(), const)
  __CUDA_LINT_GIVES(Self &, ++(), )
  __CUDA_LINT_GIVES(Self, ++(int), )
  __CUDA_LINT_GIVES(Self &, += (Offset), )
  __CUDA_LINT_GIVES(Self &, -= (Offset), )
  __CUDA_LINT_GIVES(Self, +(Offset), const)
  __CUDA_LINT_GIVES(Self, -(Offset), const)
  __CUDA_LINT_GIVES(Offset, -(const Iterator &), const)
  __CUDA_LINT_GIVES(bool, == (const Iterator &), const)
  __CUDA_LINT_GIVES(bool, != (const Iterator &), const)
#undef __CUDA_LINT_GIVES
};

struct Discarded {
  template <class T> __host__ __device__ void operator=(const T &) const {}
};
} // namespace __cuda_lint

CUB_NAMESPACE_BEGIN
__CUDA_LINT_MEMBERS_BEGIN
template <class T, class Offset = ptrdiff_t>
struct ConstantInputIterator
    : ::__cuda_lint::Iterator<ConstantInputIterator<T, Offset>, T, Offset> {
  __host__ __device__ ConstantInputIterator(T, Offset = 0) {}
};

template <class T, class Offset = ptrdiff_t>
struct CountingInputIterator
    : ::__cuda_lint::Iterator<CountingInputIterator<T, Offset>, T, Offset> {
  __host__ __device__ CountingInputIterator(const T &) {}
};

template <class T, class Function, class Input, class Offset = ptrdiff_t>
struct TransformInputIterator
    : ::__cuda_lint::Iterator<
          TransformInputIterator<T, Function, Input, Offset>, T, Offset> {
  __host__ __device__ TransformInputIterator(Input, Function) {}
};

template <class Offset = ptrdiff_t>
struct DiscardOutputIterator
    : ::__cuda_lint::Iterator<DiscardOutputIterator<Offset>, void, Offset,
                              ::__cuda_lint::Discarded> {
  __host__ __device__ DiscardOutputIterator(Offset = 0) {}
};

template <class T, int Unique, class Offset = ptrdiff_t>
struct TexRefInputIterator
    : ::__cuda_lint::Iterator<TexRefInputIterator<T, Unique, Offset>, T,
                              Offset> {
  cudaError_t BindTexture(const T *, size_t = ~size_t(0), size_t = 0);
  cudaError_t UnbindTexture();
};
__CUDA_LINT_MEMBERS_END
CUB_NAMESPACE_END

#endif // CUDALINT_COMPAT_REMOVED_CUB_ITERATORS_H
