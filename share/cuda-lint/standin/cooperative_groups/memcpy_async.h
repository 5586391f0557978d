// Copies that a group makes together, in the background.
#pragma once

#include "../cooperative_groups.h"

namespace cooperative_groups {
namespace __v1 {

template <class Group, class T, class Size>
__device__ void memcpy_async(const Group &group, T *dst, const T *src,
                             const Size &bytes);
template <class Group, class T, class DstCount, class SrcCount>
__device__ void memcpy_async(const Group &group, T *dst,
                             const DstCount &dstCount, const T *src,
                             const SrcCount &srcCount);
template <class Group> __device__ void wait(const Group &group);
template <unsigned Stage, class Group>
__device__ void wait_prior(const Group &group);

} // namespace __v1
} // namespace cooperative_groups
