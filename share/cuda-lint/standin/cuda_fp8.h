// The 8-bit floating-point types.
#pragma once

#include "cuda_bf16.h"

typedef unsigned char __nv_fp8_storage_t;
typedef unsigned short __nv_fp8x2_storage_t;
typedef unsigned __nv_fp8x4_storage_t;
enum __nv_saturation_t { __NV_NOSAT, __NV_SATFINITE };
enum __nv_fp8_interpretation_t { __NV_E4M3, __NV_E5M2 };

#define __STANDIN_EXPLICIT(Name, Other)                                        \
  __STANDIN_BOTH explicit Name(Other);                                         \
  __STANDIN_BOTH explicit operator Other() const;
#define __STANDIN_SMALL_FLOAT(Name, Storage, ...)                              \
  struct Name {                                                                \
    Storage __x;                                                               \
    Name() = default;                                                          \
    __VA_ARGS__                                                                \
  };
#define __STANDIN_SMALL_SCALAR(Name, Storage)                                  \
  __STANDIN_SMALL_FLOAT(                                                       \
      Name, Storage,                                                           \
      __STANDIN_EXPLICIT(Name, float) __STANDIN_EXPLICIT(Name, double)         \
          __STANDIN_EXPLICIT(Name, int) __STANDIN_EXPLICIT(Name, __half)       \
              __STANDIN_EXPLICIT(Name, __nv_bfloat16))
#define __STANDIN_SMALL_VECTOR(Name, Storage, Wide)                            \
  __STANDIN_SMALL_FLOAT(Name, Storage, __STANDIN_EXPLICIT(Name, Wide))

__STANDIN_SMALL_SCALAR(__nv_fp8_e4m3, __nv_fp8_storage_t)
__STANDIN_SMALL_SCALAR(__nv_fp8_e5m2, __nv_fp8_storage_t)
__STANDIN_SMALL_VECTOR(__nv_fp8x2_e4m3, __nv_fp8x2_storage_t, float2)
__STANDIN_SMALL_VECTOR(__nv_fp8x2_e5m2, __nv_fp8x2_storage_t, float2)
__STANDIN_SMALL_VECTOR(__nv_fp8x4_e4m3, __nv_fp8x4_storage_t, float4)
__STANDIN_SMALL_VECTOR(__nv_fp8x4_e5m2, __nv_fp8x4_storage_t, float4)

__STANDIN_BOTH __nv_fp8_storage_t
__nv_cvt_float_to_fp8(float, __nv_saturation_t, __nv_fp8_interpretation_t);
__STANDIN_BOTH __half_raw __nv_cvt_fp8_to_halfraw(__nv_fp8_storage_t,
                                                  __nv_fp8_interpretation_t);
__STANDIN_BOTH __nv_bfloat16_raw __nv_cvt_e8m0_to_bf16raw(__nv_fp8_storage_t);
