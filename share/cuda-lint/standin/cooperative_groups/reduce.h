// Reduction over a group, and its operations.
#pragma once

#include "../cooperative_groups.h"

namespace cooperative_groups {
namespace __v1 {

#define __STANDIN_OPERATION(Name)                                              \
  template <class T> struct Name {                                             \
    __device__ T operator()(T a, T b) const;                                   \
  };
__STANDIN_OPERATION(plus)
__STANDIN_OPERATION(less)
__STANDIN_OPERATION(greater)
__STANDIN_OPERATION(bit_and)
__STANDIN_OPERATION(bit_or)
__STANDIN_OPERATION(bit_xor)

template <class Group, class T, class Operation>
__device__ auto reduce(const Group &group, T value, Operation operation)
    -> decltype(operation(value, value));

} // namespace __v1
} // namespace cooperative_groups
