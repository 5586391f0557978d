// CUDA 13 no longer has this header.
#pragma once

#include "../../../removed_mark.h"

#include <cub/config.cuh>

CUB_NAMESPACE_BEGIN
__CUDA_LINT_MEMBERS_BEGIN
struct Mutex {
  void Lock();
  void Unlock();
};
__CUDA_LINT_MEMBERS_END
CUB_NAMESPACE_END
