//===- nvcc_host.h - What nvcc gives host code unasked --------------------===//

#ifndef CUDALINT_COMPAT_NVCC_HOST_H
#define CUDALINT_COMPAT_NVCC_HOST_H

#include <math.h>
#include <new>
#include <time.h>

// As templates, these give way to a program's own functions of the same name.
#define __CUDA_LINT_PAIR(Result, A, B)                                         \
  template <class = void> Result min(A, B);                                    \
  template <class = void> Result max(A, B);
#define __CUDA_LINT_PAIRS(Narrow, Wide)                                        \
  __CUDA_LINT_PAIR(Narrow, Narrow, Narrow)                                     \
  __CUDA_LINT_PAIR(Wide, Narrow, Wide)                                         \
  __CUDA_LINT_PAIR(Wide, Wide, Narrow)                                         \
  __CUDA_LINT_PAIR(Wide, Wide, Wide)
__CUDA_LINT_PAIRS(int, unsigned)
__CUDA_LINT_PAIRS(long, unsigned long)
__CUDA_LINT_PAIRS(long long, unsigned long long)
__CUDA_LINT_PAIRS(float, double)
#undef __CUDA_LINT_PAIRS
#undef __CUDA_LINT_PAIR

template <class = void> unsigned umin(unsigned, unsigned);
template <class = void> unsigned umax(unsigned, unsigned);
template <class = void> long long llmin(long long, long long);
template <class = void> long long llmax(long long, long long);
template <class = void>
unsigned long long ullmin(unsigned long long, unsigned long long);
template <class = void>
unsigned long long ullmax(unsigned long long, unsigned long long);
template <class = void> void sincos(float, float *, float *);

// nvcc emulates these instructions on the host.
#define __CUDA_LINT_BOTH template <class = void> __host__ __device__
__CUDA_LINT_BOTH unsigned short __nv_bswap16(unsigned short);
__CUDA_LINT_BOTH unsigned __nv_bswap32(unsigned);
__CUDA_LINT_BOTH unsigned long long __nv_bswap64(unsigned long long);
#define __CUDA_LINT_OF_THREE(T, Extreme, Kind)                                 \
  __CUDA_LINT_BOTH T __vi##Extreme##3##Kind(T, T, T);                          \
  __CUDA_LINT_BOTH T __viadd##Extreme##Kind(T, T, T);
#define __CUDA_LINT_EXTREME(Extreme)                                           \
  __CUDA_LINT_OF_THREE(int, Extreme, _s32)                                     \
  __CUDA_LINT_OF_THREE(int, Extreme, _s32_relu)                                \
  __CUDA_LINT_OF_THREE(unsigned, Extreme, _u32)                                \
  __CUDA_LINT_OF_THREE(unsigned, Extreme, _s16x2)                              \
  __CUDA_LINT_OF_THREE(unsigned, Extreme, _s16x2_relu)                         \
  __CUDA_LINT_OF_THREE(unsigned, Extreme, _u16x2)                              \
  __CUDA_LINT_BOTH int __vi##Extreme##_s32_relu(int, int);                     \
  __CUDA_LINT_BOTH unsigned __vi##Extreme##_s16x2_relu(unsigned, unsigned);    \
  __CUDA_LINT_BOTH int __vib##Extreme##_s32(int, int, bool *);                 \
  __CUDA_LINT_BOTH unsigned __vib##Extreme##_u32(unsigned, unsigned, bool *);  \
  __CUDA_LINT_BOTH unsigned __vib##Extreme##_s16x2(unsigned, unsigned, bool *, \
                                                   bool *);                    \
  __CUDA_LINT_BOTH unsigned __vib##Extreme##_u16x2(unsigned, unsigned, bool *, \
                                                   bool *);
__CUDA_LINT_EXTREME(min)
__CUDA_LINT_EXTREME(max)
#undef __CUDA_LINT_EXTREME
#undef __CUDA_LINT_OF_THREE
#undef __CUDA_LINT_BOTH

#endif // CUDALINT_COMPAT_NVCC_HOST_H
