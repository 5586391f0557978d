// The maths overloads that Clang leaves to the toolkit.
#pragma once

#define __STANDIN_MIN_MAX(Result, A, B)                                        \
  __device__ Result min(A a, B b);                                             \
  __device__ Result max(A a, B b);
// Operands of two types give the type that C++ converts them to.
#define __STANDIN_MIXED_MIN_MAX(Other, Common)                                 \
  __STANDIN_MIN_MAX(Common, Common, Common)                                    \
  __STANDIN_MIN_MAX(Common, Other, Common)                                     \
  __STANDIN_MIN_MAX(Common, Common, Other)
__STANDIN_MIN_MAX(long, long, long)
__STANDIN_MIN_MAX(long long, long long, long long)
__STANDIN_MIN_MAX(float, float, float)
__STANDIN_MIXED_MIN_MAX(int, unsigned)
__STANDIN_MIXED_MIN_MAX(long, unsigned long)
__STANDIN_MIXED_MIN_MAX(long long, unsigned long long)
__STANDIN_MIXED_MIN_MAX(float, double)

__device__ float exp10(float x);
__device__ float rsqrt(float x);
__device__ float rcbrt(float x);
__device__ float sinpi(float x);
__device__ float cospi(float x);
__device__ float erfinv(float x);
__device__ float erfcinv(float x);
__device__ float erfcx(float x);
__device__ float normcdf(float x);
__device__ float normcdfinv(float x);
__device__ void sincos(float x, float *sine, float *cosine);
__device__ void sincospi(float x, float *sine, float *cosine);

// The host has these too. As templates, they give way to a program's own.
#define __STANDIN_ON_HOST(Name)                                                \
  template <class = void> double Name(double x);                               \
  template <class = void> float Name(float x);                                 \
  template <class = void> float Name##f(float x);
__STANDIN_ON_HOST(rsqrt)
__STANDIN_ON_HOST(rcbrt)
__STANDIN_ON_HOST(sinpi)
__STANDIN_ON_HOST(cospi)
__STANDIN_ON_HOST(erfinv)
__STANDIN_ON_HOST(erfcinv)
__STANDIN_ON_HOST(erfcx)
__STANDIN_ON_HOST(normcdf)
__STANDIN_ON_HOST(normcdfinv)
template <class = void> void sincospi(double x, double *sine, double *cosine);
template <class = void> void sincospi(float x, float *sine, float *cosine);
template <class = void> void sincospif(float x, float *sine, float *cosine);
