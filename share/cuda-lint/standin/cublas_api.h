// The common part of cuBLAS, under the names that the library exports.
#pragma once

#include "cuComplex.h"
#include "cuda_bf16.h"
#include "library_types.h"

#define CUBLAS_API_H_
#define CUBLAS_VER_MAJOR 13

typedef struct cublasContext *cublasHandle_t;
typedef cudaDataType cublasDataType_t;

enum cublasStatus_t {
  CUBLAS_STATUS_SUCCESS,
  CUBLAS_STATUS_NOT_INITIALIZED,
  CUBLAS_STATUS_ALLOC_FAILED = 3,
  CUBLAS_STATUS_INVALID_VALUE = 7,
  CUBLAS_STATUS_ARCH_MISMATCH,
  CUBLAS_STATUS_MAPPING_ERROR = 11,
  CUBLAS_STATUS_EXECUTION_FAILED = 13,
  CUBLAS_STATUS_INTERNAL_ERROR,
  CUBLAS_STATUS_NOT_SUPPORTED,
  CUBLAS_STATUS_LICENSE_ERROR,
};

enum cublasOperation_t {
  CUBLAS_OP_N,
  CUBLAS_OP_T,
  CUBLAS_OP_C,
};

enum cublasFillMode_t {
  CUBLAS_FILL_MODE_LOWER,
  CUBLAS_FILL_MODE_UPPER,
  CUBLAS_FILL_MODE_FULL,
};

enum cublasDiagType_t {
  CUBLAS_DIAG_NON_UNIT,
  CUBLAS_DIAG_UNIT,
};

enum cublasSideMode_t {
  CUBLAS_SIDE_LEFT,
  CUBLAS_SIDE_RIGHT,
};

enum cublasPointerMode_t {
  CUBLAS_POINTER_MODE_HOST,
  CUBLAS_POINTER_MODE_DEVICE,
};

enum cublasAtomicsMode_t {
  CUBLAS_ATOMICS_NOT_ALLOWED,
  CUBLAS_ATOMICS_ALLOWED,
};

enum cublasGemmAlgo_t {
  CUBLAS_GEMM_DFALT = -1,
  CUBLAS_GEMM_DEFAULT = -1,
  CUBLAS_GEMM_DEFAULT_TENSOR_OP = 99,
  CUBLAS_GEMM_DFALT_TENSOR_OP = 99,
};

enum cublasMath_t {
  CUBLAS_DEFAULT_MATH,
  CUBLAS_TENSOR_OP_MATH,
  CUBLAS_PEDANTIC_MATH,
  CUBLAS_TF32_TENSOR_OP_MATH,
};

enum cublasComputeType_t {
  CUBLAS_COMPUTE_16F = 64,
  CUBLAS_COMPUTE_16F_PEDANTIC,
  CUBLAS_COMPUTE_32F = 68,
  CUBLAS_COMPUTE_32F_PEDANTIC,
  CUBLAS_COMPUTE_64F,
  CUBLAS_COMPUTE_64F_PEDANTIC,
  CUBLAS_COMPUTE_32I,
  CUBLAS_COMPUTE_32I_PEDANTIC,
  CUBLAS_COMPUTE_32F_FAST_16F,
  CUBLAS_COMPUTE_32F_FAST_16BF,
  CUBLAS_COMPUTE_32F_FAST_TF32 = 77,
};

extern "C" {

cublasStatus_t cublasCreate_v2(cublasHandle_t *handle);
cublasStatus_t cublasDestroy_v2(cublasHandle_t handle);
cublasStatus_t cublasGetVersion_v2(cublasHandle_t handle, int *version);
cublasStatus_t cublasSetStream_v2(cublasHandle_t handle, cudaStream_t stream);
cublasStatus_t cublasGetStream_v2(cublasHandle_t handle, cudaStream_t *stream);
cublasStatus_t cublasSetWorkspace_v2(cublasHandle_t handle, void *workspace,
                                     size_t bytes);
cublasStatus_t cublasSetPointerMode_v2(cublasHandle_t handle,
                                       cublasPointerMode_t mode);
cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode);
cublasStatus_t cublasGetMathMode(cublasHandle_t handle, cublasMath_t *mode);
cublasStatus_t cublasSetAtomicsMode(cublasHandle_t handle,
                                    cublasAtomicsMode_t mode);
const char *cublasGetStatusName(cublasStatus_t status);
const char *cublasGetStatusString(cublasStatus_t status);

#define __STANDIN_BLAS_COPY(Name, ...)                                         \
  cublasStatus_t Name(__VA_ARGS__, int elementBytes, const void *src,          \
                      int srcStride, void *dst, int dstStride);                \
  cublasStatus_t Name##Async(__VA_ARGS__, int elementBytes, const void *src,   \
                             int srcStride, void *dst, int dstStride,          \
                             cudaStream_t);
__STANDIN_BLAS_COPY(cublasSetVector, int count)
__STANDIN_BLAS_COPY(cublasGetVector, int count)
__STANDIN_BLAS_COPY(cublasSetMatrix, int rows, int columns)
__STANDIN_BLAS_COPY(cublasGetMatrix, int rows, int columns)

// The parameters are those of the reference BLAS, after the handle.
#define __STANDIN_BLAS(Name, ...)                                              \
  cublasStatus_t cublas##Name(cublasHandle_t, __VA_ARGS__);
#define __STANDIN_PRODUCT(Name, ...)                                           \
  __STANDIN_BLAS(Name, cublasOperation_t, cublasOperation_t, int, int, int,    \
                 __VA_ARGS__)
#define __STANDIN_PRODUCTS(X, T, Version)                                      \
  __STANDIN_PRODUCT(X##gemm##Version, const T *, const T *, int, const T *,    \
                    int, const T *, T *, int)                                  \
  __STANDIN_PRODUCT(X##gemmBatched, const T *, const T *const *, int,          \
                    const T *const *, int, const T *, T *const *, int, int)    \
  __STANDIN_PRODUCT(X##gemmStridedBatched, const T *, const T *, int,          \
                    long long, const T *, int, long long, const T *, T *, int, \
                    long long, int)
#define __STANDIN_ANY_BLAS(X, T)                                               \
  __STANDIN_BLAS(X##axpy_v2, int, const T *, const T *, int, T *, int)         \
  __STANDIN_BLAS(X##scal_v2, int, const T *, T *, int)                         \
  __STANDIN_BLAS(X##copy_v2, int, const T *, int, T *, int)                    \
  __STANDIN_BLAS(X##swap_v2, int, T *, int, T *, int)                          \
  __STANDIN_BLAS(X##gemv_v2, cublasOperation_t, int, int, const T *,           \
                 const T *, int, const T *, int, const T *, T *, int)          \
  __STANDIN_BLAS(X##geam, cublasOperation_t, cublasOperation_t, int, int,      \
                 const T *, const T *, int, const T *, const T *, int, T *,    \
                 int)                                                          \
  __STANDIN_BLAS(X##syrk_v2, cublasFillMode_t, cublasOperation_t, int, int,    \
                 const T *, const T *, int, const T *, T *, int)               \
  __STANDIN_BLAS(X##trsm_v2, cublasSideMode_t, cublasFillMode_t,               \
                 cublasOperation_t, cublasDiagType_t, int, int, const T *,     \
                 const T *, int, T *, int)                                     \
  __STANDIN_BLAS(X##trsmBatched, cublasSideMode_t, cublasFillMode_t,           \
                 cublasOperation_t, cublasDiagType_t, int, int, const T *,     \
                 const T *const *, int, T *const *, int, int)                  \
  __STANDIN_BLAS(X##gbmv_v2, cublasOperation_t, int, int, int, int, const T *, \
                 const T *, int, const T *, int, const T *, T *, int)          \
  __STANDIN_BLAS(X##symv_v2, cublasFillMode_t, int, const T *, const T *, int, \
                 const T *, int, const T *, T *, int)                          \
  __STANDIN_BLAS(X##syr_v2, cublasFillMode_t, int, const T *, const T *, int,  \
                 T *, int)                                                     \
  __STANDIN_BLAS(X##syr2_v2, cublasFillMode_t, int, const T *, const T *, int, \
                 const T *, int, T *, int)                                     \
  __STANDIN_BLAS(X##symm_v2, cublasSideMode_t, cublasFillMode_t, int, int,     \
                 const T *, const T *, int, const T *, int, const T *, T *,    \
                 int)                                                          \
  __STANDIN_BLAS(X##trmm_v2, cublasSideMode_t, cublasFillMode_t,               \
                 cublasOperation_t, cublasDiagType_t, int, int, const T *,     \
                 const T *, int, const T *, int, T *, int)                     \
  __STANDIN_BLAS(X##dgmm, cublasSideMode_t, int, int, const T *, int,          \
                 const T *, int, T *, int)                                     \
  __STANDIN_BLAS(X##gemvBatched, cublasOperation_t, int, int, const T *,       \
                 const T *const *, int, const T *const *, int, const T *,      \
                 T *const *, int, int)                                         \
  __STANDIN_BLAS(X##gemvStridedBatched, cublasOperation_t, int, int,           \
                 const T *, const T *, int, long long, const T *, int,         \
                 long long, const T *, T *, int, long long, int)               \
  __STANDIN_BLAS(X##syr2k_v2, cublasFillMode_t, cublasOperation_t, int, int,   \
                 const T *, const T *, int, const T *, int, const T *, T *,    \
                 int)                                                          \
  __STANDIN_BLAS(X##syrkx, cublasFillMode_t, cublasOperation_t, int, int,      \
                 const T *, const T *, int, const T *, int, const T *, T *,    \
                 int)                                                          \
  __STANDIN_BLAS(X##trmv_v2, cublasFillMode_t, cublasOperation_t,              \
                 cublasDiagType_t, int, const T *, int, T *, int)              \
  __STANDIN_BLAS(X##tbmv_v2, cublasFillMode_t, cublasOperation_t,              \
                 cublasDiagType_t, int, int, const T *, int, T *, int)         \
  __STANDIN_BLAS(X##tpmv_v2, cublasFillMode_t, cublasOperation_t,              \
                 cublasDiagType_t, int, const T *, T *, int)                   \
  __STANDIN_BLAS(X##trsv_v2, cublasFillMode_t, cublasOperation_t,              \
                 cublasDiagType_t, int, const T *, int, T *, int)              \
  __STANDIN_BLAS(X##tbsv_v2, cublasFillMode_t, cublasOperation_t,              \
                 cublasDiagType_t, int, int, const T *, int, T *, int)         \
  __STANDIN_BLAS(X##tpsv_v2, cublasFillMode_t, cublasOperation_t,              \
                 cublasDiagType_t, int, const T *, T *, int)                   \
  __STANDIN_BLAS(X##getrfBatched, int, T *const *, int, int *, int *, int)     \
  __STANDIN_PRODUCTS(X, T, _v2)
#define __STANDIN_REAL_BLAS(X, x, T)                                           \
  __STANDIN_ANY_BLAS(X, T)                                                     \
  __STANDIN_BLAS(X##dot_v2, int, const T *, int, const T *, int, T *)          \
  __STANDIN_BLAS(X##nrm2_v2, int, const T *, int, T *)                         \
  __STANDIN_BLAS(X##asum_v2, int, const T *, int, T *)                         \
  __STANDIN_BLAS(I##x##amax_v2, int, const T *, int, int *)                    \
  __STANDIN_BLAS(I##x##amin_v2, int, const T *, int, int *)                    \
  __STANDIN_BLAS(X##rot_v2, int, T *, int, T *, int, const T *, const T *)     \
  __STANDIN_BLAS(X##rotm_v2, int, T *, int, T *, int, const T *)               \
  __STANDIN_BLAS(X##sbmv_v2, cublasFillMode_t, int, int, const T *, const T *, \
                 int, const T *, int, const T *, T *, int)                     \
  __STANDIN_BLAS(X##spmv_v2, cublasFillMode_t, int, const T *, const T *,      \
                 const T *, int, const T *, T *, int)                          \
  __STANDIN_BLAS(X##spr_v2, cublasFillMode_t, int, const T *, const T *, int,  \
                 T *)                                                          \
  __STANDIN_BLAS(X##spr2_v2, cublasFillMode_t, int, const T *, const T *, int, \
                 const T *, int, T *)                                          \
  __STANDIN_BLAS(X##ger_v2, int, int, const T *, const T *, int, const T *,    \
                 int, T *, int)
#define __STANDIN_COMPLEX_BLAS(X, T, Real)                                     \
  __STANDIN_ANY_BLAS(X, T)                                                     \
  __STANDIN_BLAS(X##dotu_v2, int, const T *, int, const T *, int, T *)         \
  __STANDIN_BLAS(X##dotc_v2, int, const T *, int, const T *, int, T *)         \
  __STANDIN_BLAS(X##geru_v2, int, int, const T *, const T *, int, const T *,   \
                 int, T *, int)                                                \
  __STANDIN_BLAS(X##gerc_v2, int, int, const T *, const T *, int, const T *,   \
                 int, T *, int)                                                \
  __STANDIN_BLAS(X##hemv_v2, cublasFillMode_t, int, const T *, const T *, int, \
                 const T *, int, const T *, T *, int)                          \
  __STANDIN_BLAS(X##hemm_v2, cublasSideMode_t, cublasFillMode_t, int, int,     \
                 const T *, const T *, int, const T *, int, const T *, T *,    \
                 int)                                                          \
  __STANDIN_BLAS(X##hbmv_v2, cublasFillMode_t, int, int, const T *, const T *, \
                 int, const T *, int, const T *, T *, int)                     \
  __STANDIN_BLAS(X##hpmv_v2, cublasFillMode_t, int, const T *, const T *,      \
                 const T *, int, const T *, T *, int)                          \
  __STANDIN_BLAS(X##her2_v2, cublasFillMode_t, int, const T *, const T *, int, \
                 const T *, int, T *, int)                                     \
  __STANDIN_BLAS(X##hpr2_v2, cublasFillMode_t, int, const T *, const T *, int, \
                 const T *, int, T *)                                          \
  __STANDIN_BLAS(X##her_v2, cublasFillMode_t, int, const Real *, const T *,    \
                 int, T *, int)                                                \
  __STANDIN_BLAS(X##hpr_v2, cublasFillMode_t, int, const Real *, const T *,    \
                 int, T *)                                                     \
  __STANDIN_BLAS(X##herk_v2, cublasFillMode_t, cublasOperation_t, int, int,    \
                 const Real *, const T *, int, const Real *, T *, int)         \
  __STANDIN_BLAS(X##her2k_v2, cublasFillMode_t, cublasOperation_t, int, int,   \
                 const T *, const T *, int, const T *, int, const Real *, T *, \
                 int)
__STANDIN_REAL_BLAS(S, s, float)
__STANDIN_REAL_BLAS(D, d, double)
__STANDIN_COMPLEX_BLAS(C, cuComplex, float)
__STANDIN_COMPLEX_BLAS(Z, cuDoubleComplex, double)
__STANDIN_PRODUCTS(H, __half, )

#define __STANDIN_MIXED_PRODUCTS(Compute)                                      \
  __STANDIN_PRODUCT(GemmEx, const void *, const void *, cudaDataType, int,     \
                    const void *, cudaDataType, int, const void *, void *,     \
                    cudaDataType, int, Compute, cublasGemmAlgo_t)              \
  __STANDIN_PRODUCT(GemmBatchedEx, const void *, const void *const *,          \
                    cudaDataType, int, const void *const *, cudaDataType, int, \
                    const void *, void *const *, cudaDataType, int, int,       \
                    Compute, cublasGemmAlgo_t)                                 \
  __STANDIN_PRODUCT(GemmStridedBatchedEx, const void *, const void *,          \
                    cudaDataType, int, long long, const void *, cudaDataType,  \
                    int, long long, const void *, void *, cudaDataType, int,   \
                    long long, int, Compute, cublasGemmAlgo_t)
__STANDIN_MIXED_PRODUCTS(cublasComputeType_t)

} // extern "C"

__STANDIN_MIXED_PRODUCTS(cudaDataType)
