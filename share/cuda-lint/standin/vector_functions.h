// The functions that make short vectors, such as make_float4.
#pragma once

#define __VECTOR_FUNCTIONS_H__

#include "vector_types.h"

#define __STANDIN_MAKE(Name, ...)                                              \
  __host__ __device__ Name make_##Name(__VA_ARGS__);
#define __STANDIN_MAKERS(Name, T)                                              \
  __STANDIN_MAKE(Name##1, T x)                                                 \
  __STANDIN_MAKE(Name##2, T x, T y)                                            \
  __STANDIN_MAKE(Name##3, T x, T y, T z)                                       \
  __STANDIN_MAKE(Name##4, T x, T y, T z, T w)
#define __STANDIN_WIDE_MAKERS(Name, T)                                         \
  __STANDIN_MAKERS(Name, T)                                                    \
  __STANDIN_MAKE(Name##4_16a, T x, T y, T z, T w)                              \
  __STANDIN_MAKE(Name##4_32a, T x, T y, T z, T w)

__STANDIN_EACH_FAMILY(__STANDIN_MAKERS, __STANDIN_WIDE_MAKERS)
