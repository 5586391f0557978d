//===- cooperative_groups.h - The group of several GPUs -------------------===//

#if !defined(CUDALINT_COMPAT_REMOVED_COOPERATIVE_GROUPS_H) &&                  \
    !defined(__CUDA_LINT_WITHOUT_COOPERATIVE_GROUPS) &&                        \
    CUDART_VERSION >= 13000
#define CUDALINT_COMPAT_REMOVED_COOPERATIVE_GROUPS_H

#pragma clang system_header

#include "../removed_mark.h"

namespace cooperative_groups {
__CUDA_LINT_MEMBERS_BEGIN
class multi_grid_group : public thread_group {
public:
  __device__ bool is_valid() const;
  __device__ void sync() const;
  __device__ unsigned long long size() const;
  __device__ unsigned long long num_threads() const;
  __device__ unsigned long long thread_rank() const;
  __device__ unsigned grid_rank() const;
  __device__ unsigned num_grids() const;
};
__device__ multi_grid_group this_multi_grid();
__CUDA_LINT_MEMBERS_END
} // namespace cooperative_groups

#endif // CUDALINT_COMPAT_REMOVED_COOPERATIVE_GROUPS_H
