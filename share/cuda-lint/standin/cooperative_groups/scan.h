// Prefix sums over a group.
#pragma once

#include "../cooperative_groups.h"
#include "reduce.h"

namespace cooperative_groups {
namespace __v1 {

#define __STANDIN_SCAN(Name)                                                   \
  template <class Group, class T>                                              \
  __device__ T Name(const Group &group, T value);                              \
  template <class Group, class T, class Operation>                             \
  __device__ auto Name(const Group &group, T value, Operation operation)       \
      -> decltype(operation(value, value));
__STANDIN_SCAN(inclusive_scan)
__STANDIN_SCAN(exclusive_scan)

} // namespace __v1
} // namespace cooperative_groups
