// Complex numbers as pairs of floats or doubles.
#pragma once

#define CU_COMPLEX_H_

#include "vector_types.h"

typedef float2 cuFloatComplex, cuComplex;
typedef double2 cuDoubleComplex;

#define __STANDIN_COMPLEX(Complex, Real, f)                                    \
  __host__ __device__ Real cuCreal##f(Complex), cuCimag##f(Complex),           \
      cuCabs##f(Complex);                                                      \
  __host__ __device__ Complex make_##Complex(Real, Real), cuConj##f(Complex),  \
      cuCadd##f(Complex, Complex), cuCsub##f(Complex, Complex),                \
      cuCmul##f(Complex, Complex), cuCdiv##f(Complex, Complex),                \
      cuCfma##f(Complex, Complex, Complex);
__STANDIN_COMPLEX(cuFloatComplex, float, f)
__STANDIN_COMPLEX(cuDoubleComplex, double, )

__host__ __device__ cuComplex make_cuComplex(float, float);
__host__ __device__ cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex);
__host__ __device__ cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex);
