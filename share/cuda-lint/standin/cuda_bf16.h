// The bfloat16 type.
#pragma once

#include "cuda_fp16.h"

#define __CUDA_BF16_H__
#define __CUDA_BF16_TYPES_EXIST__

struct __nv_bfloat16_raw {
  unsigned short x;
};
struct __align__(4) __nv_bfloat162_raw {
  unsigned short x, y;
};

struct __nv_bfloat16 {
  __STANDIN_RAW_CONVERSIONS(__nv_bfloat16)
#ifndef __CUDA_NO_BFLOAT16_CONVERSIONS__
  __STANDIN_BOTH explicit __nv_bfloat16(__half);
  __STANDIN_FLOAT_CONVERSIONS(__nv_bfloat16)
  __STANDIN_INTEGER_CONVERSIONS(__nv_bfloat16)
#endif

protected:
  unsigned short __x;
};
__STANDIN_PAIR_TYPE(__nv_bfloat16, __nv_bfloat162)

typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;

#ifndef __CUDA_NO_BFLOAT16_OPERATORS__
__STANDIN_OPERATORS(__nv_bfloat16)
#endif
#ifndef __CUDA_NO_BFLOAT162_OPERATORS__
__STANDIN_OPERATORS(__nv_bfloat162)
#endif
__STANDIN_FUNCTIONS(__nv_bfloat16, __nv_bfloat162, bfloat16)
