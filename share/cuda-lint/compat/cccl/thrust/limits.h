// CUDA 13 no longer has this header.
#pragma once

#include "../../removed_mark.h"

#include <limits>
#include <thrust/detail/config.h>

THRUST_NAMESPACE_BEGIN
template <class T>
struct __CUDA_LINT_REMOVED numeric_limits : ::std::numeric_limits<T> {};
THRUST_NAMESPACE_END
