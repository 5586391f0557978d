// The common part of cuFFT.
#pragma once

#include "cuComplex.h"
#include "driver_types.h"

#define _CUFFT_H_
#define CUFFT_FORWARD (-1)
#define CUFFT_INVERSE 1

typedef int cufftHandle;
typedef float cufftReal;
typedef double cufftDoubleReal;
typedef cuComplex cufftComplex;
typedef cuDoubleComplex cufftDoubleComplex;

enum cufftResult_t {
  CUFFT_SUCCESS,
  CUFFT_INVALID_PLAN,
  CUFFT_ALLOC_FAILED,
  CUFFT_INVALID_TYPE,
  CUFFT_INVALID_VALUE,
  CUFFT_INTERNAL_ERROR,
  CUFFT_EXEC_FAILED,
  CUFFT_SETUP_FAILED,
  CUFFT_INVALID_SIZE,
  CUFFT_UNALIGNED_DATA,
  CUFFT_INVALID_DEVICE = 11,
  CUFFT_NO_WORKSPACE = 13,
  CUFFT_NOT_IMPLEMENTED,
  CUFFT_NOT_SUPPORTED = 16,
  CUFFT_MISSING_DEPENDENCY,
  CUFFT_NVRTC_FAILURE,
  CUFFT_NVJITLINK_FAILURE,
  CUFFT_NVSHMEM_FAILURE,
};

enum cufftType_t {
  CUFFT_C2C = 0x29,
  CUFFT_R2C = 0x2a,
  CUFFT_C2R = 0x2c,
  CUFFT_Z2Z = 0x69,
  CUFFT_D2Z = 0x6a,
  CUFFT_Z2D = 0x6c,
};

typedef cufftResult_t cufftResult;
typedef cufftType_t cufftType;

extern "C" {
cufftResult cufftCreate(cufftHandle *);
cufftResult cufftDestroy(cufftHandle);
cufftResult cufftSetStream(cufftHandle, cudaStream_t);
cufftResult cufftPlan1d(cufftHandle *, int, cufftType, int batch);
cufftResult cufftPlan2d(cufftHandle *, int, int, cufftType);
cufftResult cufftPlan3d(cufftHandle *, int, int, int, cufftType);
cufftResult cufftPlanMany(cufftHandle *, int rank, int *, int *, int, int,
                          int *, int, int, cufftType, int batch);
cufftResult cufftMakePlan1d(cufftHandle, int, cufftType, int batch,
                            size_t *workBytes);
cufftResult cufftMakePlan2d(cufftHandle, int, int, cufftType,
                            size_t *workBytes);
cufftResult cufftMakePlan3d(cufftHandle, int, int, int, cufftType,
                            size_t *workBytes);
cufftResult cufftMakePlanMany(cufftHandle, int rank, int *, int *, int, int,
                              int *, int, int, cufftType, int batch,
                              size_t *workBytes);
cufftResult cufftMakePlanMany64(cufftHandle, int rank, long long *, long long *,
                                long long, long long, long long *, long long,
                                long long, cufftType, long long batch,
                                size_t *workBytes);
cufftResult cufftExecC2C(cufftHandle, cufftComplex *src, cufftComplex *dst,
                         int direction);
cufftResult cufftExecR2C(cufftHandle, cufftReal *src, cufftComplex *dst);
cufftResult cufftExecC2R(cufftHandle, cufftComplex *src, cufftReal *dst);
cufftResult cufftExecZ2Z(cufftHandle, cufftDoubleComplex *src,
                         cufftDoubleComplex *dst, int direction);
cufftResult cufftExecD2Z(cufftHandle, cufftDoubleReal *src,
                         cufftDoubleComplex *dst);
cufftResult cufftExecZ2D(cufftHandle, cufftDoubleComplex *src,
                         cufftDoubleReal *dst);
}
