// The 4-bit floating-point type, which is only stored and made.
#pragma once

#include "cuda_fp8.h"

typedef __nv_fp8_storage_t __nv_fp4_storage_t;
__STANDIN_SMALL_FLOAT(__nv_fp4_e2m1, __nv_fp4_storage_t,
                      __STANDIN_EXPLICIT(__nv_fp4_e2m1, float))
