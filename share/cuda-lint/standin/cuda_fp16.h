// Half precision.
#pragma once

#include "crt/float16.h"

#define __CUDA_FP16_H__
#define __CUDA_FP16_TYPES_EXIST__

struct __half_raw {
  unsigned short x;
};
struct __align__(4) __half2_raw {
  unsigned short x, y;
};

// PyTorch's extensions are compiled with the macros that are tested here.
struct __half {
  __STANDIN_RAW_CONVERSIONS(__half)
#ifndef __CUDA_NO_HALF_CONVERSIONS__
  __STANDIN_FLOAT_CONVERSIONS(__half)
  __STANDIN_INTEGER_CONVERSIONS(__half)
#endif

protected:
  unsigned short __x;
};
__STANDIN_PAIR_TYPE(__half, __half2)

typedef __half half, nv_half, __nv_half;
typedef __half2 half2, nv_half2, __nv_half2;

#ifndef __CUDA_NO_HALF_OPERATORS__
__STANDIN_OPERATORS(__half)
#endif
#ifndef __CUDA_NO_HALF2_OPERATORS__
__STANDIN_OPERATORS(__half2)
#endif
__STANDIN_FUNCTIONS(__half, __half2, half)
