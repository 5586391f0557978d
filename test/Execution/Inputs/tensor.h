// A small imitation of a tensor library: a handle whose sizes and data live
// behind a pointer, checks that throw, and a dispatch on the element type.

#pragma once

namespace c10 {
[[noreturn]] void fail(const char *Condition);
void checkStatus(int Status, const char *File, int Line);
} // namespace c10

namespace at {

enum class ScalarType { Float, Double };

struct TensorImpl {
  long Count;
  long Sizes[4];
  ScalarType Type;
};

class Tensor {
public:
  long numel() const { return Impl->Count; }
  long size(int Dimension) const { return Impl->Sizes[Dimension]; }
  ScalarType scalar_type() const { return Impl->Type; }
  Tensor contiguous() const;
  template <typename T> T *data_ptr() const;

private:
  TensorImpl *Impl;
};

Tensor empty_like(const Tensor &Model);

} // namespace at

#define TORCH_CHECK(Condition)                                                 \
  if (__builtin_expect(!(Condition), 0))                                       \
  c10::fail(#Condition)

#define C10_CUDA_KERNEL_LAUNCH_CHECK()                                         \
  c10::checkStatus(static_cast<int>(cudaGetLastError()), __FILE__, __LINE__)

#define DISPATCH_CASE(Name, Element, ...)                                      \
  case at::ScalarType::Name: {                                                 \
    using scalar_t = Element;                                                  \
    return __VA_ARGS__();                                                      \
  }

#define AT_DISPATCH_FLOATING_TYPES(Type, Operation, ...)                       \
  [&] {                                                                        \
    switch (Type) {                                                            \
      DISPATCH_CASE(Float, float, __VA_ARGS__)                                 \
      DISPATCH_CASE(Double, double, __VA_ARGS__)                               \
    default:                                                                   \
      c10::fail(Operation);                                                    \
    }                                                                          \
  }()
