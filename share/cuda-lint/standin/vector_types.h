// The short vectors, such as float4, and dim3.
#pragma once

#define __VECTOR_TYPES_H__

#include "host_defines.h"

#define __STANDIN_VECTOR(Name, Element, Bytes, ...)                            \
  struct __align__(Bytes) Name {                                               \
    Element __VA_ARGS__;                                                       \
  };
// Vectors of two and of four are aligned to their size, up to 16 bytes.
#define __STANDIN_VECTORS(Name, Element)                                       \
  __STANDIN_VECTOR(Name##1, Element, sizeof(Element), x)                       \
  __STANDIN_VECTOR(Name##2, Element, 2 * sizeof(Element), x, y)                \
  __STANDIN_VECTOR(Name##3, Element, sizeof(Element), x, y, z)                 \
  __STANDIN_VECTOR(Name##4, Element,                                           \
                   sizeof(Element) < 4 ? 4 * sizeof(Element) : 16, x, y, z, w)
#define __STANDIN_WIDE_VECTORS(Name, Element)                                  \
  __STANDIN_VECTORS(Name, Element)                                             \
  __STANDIN_VECTOR(Name##4_16a, Element, 16, x, y, z, w)                       \
  __STANDIN_VECTOR(Name##4_32a, Element, 32, x, y, z, w)

// Applies a macro to the name and the element type of each family.
#define __STANDIN_EACH_FAMILY(Narrow, Wide)                                    \
  Narrow(char, signed char) Narrow(uchar, unsigned char) Narrow(short, short)  \
      Narrow(ushort, unsigned short) Narrow(int, int) Narrow(uint, unsigned)   \
          Narrow(float, float) Wide(long, long) Wide(ulong, unsigned long)     \
              Wide(longlong, long long) Wide(ulonglong, unsigned long long)    \
                  Wide(double, double)

__STANDIN_EACH_FAMILY(__STANDIN_VECTORS, __STANDIN_WIDE_VECTORS)

struct dim3 {
  unsigned x, y, z;
  __host__ __device__ constexpr dim3(unsigned vx = 1, unsigned vy = 1,
                                     unsigned vz = 1)
      : x(vx), y(vy), z(vz) {}
  __host__ __device__ constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
  __host__ __device__ constexpr operator uint3() const {
    return uint3{x, y, z};
  }
};
