//===- cusparse.h - What cuSPARSE dropped in CUDA 11 and 12 ---------------===//

#if !defined(CUDALINT_COMPAT_REMOVED_CUSPARSE_H) &&                            \
    !defined(__CUDA_LINT_WITHOUT_CUSPARSE) && CUSPARSE_VER_MAJOR >= 12
#define CUDALINT_COMPAT_REMOVED_CUSPARSE_H

#pragma clang system_header

#include "../removed_mark.h"

typedef struct cusparseSolveAnalysisInfo *cusparseSolveAnalysisInfo_t
    __CUDA_LINT_REMOVED;
typedef struct cusparseHybMat *cusparseHybMat_t __CUDA_LINT_REMOVED;
typedef struct csrsv2Info *csrsv2Info_t __CUDA_LINT_REMOVED;
typedef struct csrsm2Info *csrsm2Info_t __CUDA_LINT_REMOVED;
typedef struct csrgemm2Info *csrgemm2Info_t __CUDA_LINT_REMOVED;
typedef enum {
  CUSPARSE_HYB_PARTITION_AUTO __CUDA_LINT_REMOVED,
  CUSPARSE_HYB_PARTITION_USER __CUDA_LINT_REMOVED,
  CUSPARSE_HYB_PARTITION_MAX __CUDA_LINT_REMOVED
} cusparseHybPartition_t __CUDA_LINT_REMOVED;
typedef enum {
  CUSPARSE_ALG_MERGE_PATH __CUDA_LINT_REMOVED
} cusparseAlgMode_t __CUDA_LINT_REMOVED;

__CUDA_LINT_CONSTANT(cusparseSpMVAlg_t, CUSPARSE_MV_ALG_DEFAULT, 0)
__CUDA_LINT_CONSTANT(cusparseSpMVAlg_t, CUSPARSE_COOMV_ALG, 1)
__CUDA_LINT_CONSTANT(cusparseSpMVAlg_t, CUSPARSE_CSRMV_ALG1, 2)
__CUDA_LINT_CONSTANT(cusparseSpMVAlg_t, CUSPARSE_CSRMV_ALG2, 3)
__CUDA_LINT_CONSTANT(cusparseSpMMAlg_t, CUSPARSE_MM_ALG_DEFAULT, 0)
__CUDA_LINT_CONSTANT(cusparseSpMMAlg_t, CUSPARSE_COOMM_ALG1, 1)
__CUDA_LINT_CONSTANT(cusparseSpMMAlg_t, CUSPARSE_COOMM_ALG2, 2)
__CUDA_LINT_CONSTANT(cusparseSpMMAlg_t, CUSPARSE_COOMM_ALG3, 3)
__CUDA_LINT_CONSTANT(cusparseSpMMAlg_t, CUSPARSE_CSRMM_ALG1, 4)
__CUDA_LINT_CONSTANT(cusparseFormat_t, CUSPARSE_FORMAT_COO_AOS, 4)
// Its old value is outside the range of the type.
__CUDA_LINT_CONSTANT(cusparseCsr2CscAlg_t, CUSPARSE_CSR2CSC_ALG2, 0)

// Short names keep the signatures readable.
typedef cusparseHandle_t __Handle;
typedef cusparseOperation_t __Op;
typedef cusparseMatDescr_t __Matrix;
typedef cusparseIndexBase_t __Base;
typedef cusparseSolvePolicy_t __Policy;
typedef cusparseSolveAnalysisInfo_t __Analysis;
typedef cusparseHybMat_t __Hybrid;
typedef cusparseHybPartition_t __Split;
typedef cudaDataType __Data;
typedef const int *__Index;

#define __CUDA_LINT_CALL(Name, ...)                                            \
  __CUDA_LINT_FUNCTION(cusparseStatus_t, cusparse##Name, __VA_ARGS__)
// A sparse matrix: its values, and two arrays of indices.
#define __CUDA_LINT_IN(T) const T *, __Index, __Index
#define __CUDA_LINT_OUT(T) T *, int *, int *
// An operand of a sum or a product, with its values and without.
#define __CUDA_LINT_TERM(T) __Matrix, int, __CUDA_LINT_IN(T)
#define __CUDA_LINT_SHAPE __Matrix, int, __Index, __Index

#define __CUDA_LINT_OBJECT(Name, Type)                                         \
  __CUDA_LINT_CALL(Create##Name, Type *) __CUDA_LINT_CALL(Destroy##Name, Type)
__CUDA_LINT_OBJECT(SolveAnalysisInfo, __Analysis)
__CUDA_LINT_OBJECT(HybMat, __Hybrid)
__CUDA_LINT_OBJECT(Csrsv2Info, csrsv2Info_t)
__CUDA_LINT_OBJECT(Csrsm2Info, csrsm2Info_t)
__CUDA_LINT_OBJECT(Csrgemm2Info, csrgemm2Info_t)

// Each comes for four types of element, which a letter names.
#define __CUDA_LINT_TYPED(X, T)                                                \
  __CUDA_LINT_CALL(X##doti, __Handle, int, const T *, __Index, const T *, T *, \
                   __Base)                                                     \
  __CUDA_LINT_CALL(X##axpyi, __Handle, int, const T *, const T *, __Index,     \
                   T *, __Base)                                                \
  __CUDA_LINT_CALL(X##gthr, __Handle, int, const T *, T *, __Index, __Base)    \
  __CUDA_LINT_CALL(X##gthrz, __Handle, int, T *, T *, __Index, __Base)         \
  __CUDA_LINT_CALL(X##sctr, __Handle, int, const T *, __Index, T *, __Base)    \
  __CUDA_LINT_CALL(X##csrmv, __Handle, __Op, int, int, int, const T *,         \
                   __Matrix, __CUDA_LINT_IN(T), const T *, const T *, T *)     \
  __CUDA_LINT_CALL(X##csrmv_mp, __Handle, __Op, int, int, int, const T *,      \
                   __Matrix, __CUDA_LINT_IN(T), const T *, const T *, T *)     \
  __CUDA_LINT_CALL(X##hybmv, __Handle, __Op, const T *, __Matrix, __Hybrid,    \
                   const T *, const T *, T *)                                  \
  __CUDA_LINT_CALL(X##csrmm, __Handle, __Op, int, int, int, int, const T *,    \
                   __Matrix, __CUDA_LINT_IN(T), const T *, int, const T *,     \
                   T *, int)                                                   \
  __CUDA_LINT_CALL(X##csrmm2, __Handle, __Op, __Op, int, int, int, int,        \
                   const T *, __Matrix, __CUDA_LINT_IN(T), const T *, int,     \
                   const T *, T *, int)                                        \
  __CUDA_LINT_CALL(X##gemmi, __Handle, int, int, int, int, const T *,          \
                   const T *, int, __CUDA_LINT_IN(T), const T *, T *, int)     \
  __CUDA_LINT_CALL(X##csrsv_analysis, __Handle, __Op, int, int, __Matrix,      \
                   __CUDA_LINT_IN(T), __Analysis)                              \
  __CUDA_LINT_CALL(X##csrsv_solve, __Handle, __Op, int, const T *, __Matrix,   \
                   __CUDA_LINT_IN(T), __Analysis, const T *, T *)              \
  __CUDA_LINT_CALL(X##hybsv_analysis, __Handle, __Op, __Matrix, __Hybrid,      \
                   __Analysis)                                                 \
  __CUDA_LINT_CALL(X##hybsv_solve, __Handle, __Op, const T *, __Matrix,        \
                   __Hybrid, __Analysis, const T *, T *)                       \
  __CUDA_LINT_CALL(X##csrsm_analysis, __Handle, __Op, int, int, __Matrix,      \
                   __CUDA_LINT_IN(T), __Analysis)                              \
  __CUDA_LINT_CALL(X##csrsm_solve, __Handle, __Op, int, int, const T *,        \
                   __Matrix, __CUDA_LINT_IN(T), __Analysis, const T *, int,    \
                   T *, int)                                                   \
  __CUDA_LINT_CALL(X##csrsv2_bufferSize, __Handle, __Op, int, int, __Matrix,   \
                   T *, __Index, __Index, csrsv2Info_t, int *)                 \
  __CUDA_LINT_CALL(X##csrsv2_bufferSizeExt, __Handle, __Op, int, int,          \
                   __Matrix, T *, __Index, __Index, csrsv2Info_t, size_t *)    \
  __CUDA_LINT_CALL(X##csrsv2_analysis, __Handle, __Op, int, int, __Matrix,     \
                   __CUDA_LINT_IN(T), csrsv2Info_t, __Policy, void *)          \
  __CUDA_LINT_CALL(X##csrsv2_solve, __Handle, __Op, int, int, const T *,       \
                   __Matrix, __CUDA_LINT_IN(T), csrsv2Info_t, const T *, T *,  \
                   __Policy, void *)                                           \
  __CUDA_LINT_CALL(X##csrsm2_bufferSizeExt, __Handle, int, __Op, __Op, int,    \
                   int, int, const T *, __Matrix, __CUDA_LINT_IN(T),           \
                   const T *, int, csrsm2Info_t, __Policy, size_t *)           \
  __CUDA_LINT_CALL(X##csrsm2_analysis, __Handle, int, __Op, __Op, int, int,    \
                   int, const T *, __Matrix, __CUDA_LINT_IN(T), const T *,     \
                   int, csrsm2Info_t, __Policy, void *)                        \
  __CUDA_LINT_CALL(X##csrsm2_solve, __Handle, int, __Op, __Op, int, int, int,  \
                   const T *, __Matrix, __CUDA_LINT_IN(T), T *, int,           \
                   csrsm2Info_t, __Policy, void *)                             \
  __CUDA_LINT_CALL(X##csrilu0, __Handle, __Op, int, __Matrix, T *, __Index,    \
                   __Index, __Analysis)                                        \
  __CUDA_LINT_CALL(X##csric0, __Handle, __Op, int, __Matrix, T *, __Index,     \
                   __Index, __Analysis)                                        \
  __CUDA_LINT_CALL(X##gtsv, __Handle, int, int, const T *, const T *,          \
                   const T *, T *, int)                                        \
  __CUDA_LINT_CALL(X##gtsv_nopivot, __Handle, int, int, const T *, const T *,  \
                   const T *, T *, int)                                        \
  __CUDA_LINT_CALL(X##gtsvStridedBatch, __Handle, int, const T *, const T *,   \
                   const T *, T *, int, int)                                   \
  __CUDA_LINT_CALL(X##csrgeam, __Handle, int, int, const T *,                  \
                   __CUDA_LINT_TERM(T), const T *, __CUDA_LINT_TERM(T),        \
                   __Matrix, __CUDA_LINT_OUT(T))                               \
  __CUDA_LINT_CALL(X##csrgemm, __Handle, __Op, __Op, int, int, int,            \
                   __CUDA_LINT_TERM(T), __CUDA_LINT_TERM(T), __Matrix, T *,    \
                   __Index, int *)                                             \
  __CUDA_LINT_CALL(X##csrgemm2_bufferSizeExt, __Handle, int, int, int,         \
                   const T *, __CUDA_LINT_SHAPE, __CUDA_LINT_SHAPE, const T *, \
                   __CUDA_LINT_SHAPE, csrgemm2Info_t, size_t *)                \
  __CUDA_LINT_CALL(X##csrgemm2, __Handle, int, int, int, const T *,            \
                   __CUDA_LINT_TERM(T), __CUDA_LINT_TERM(T), const T *,        \
                   __CUDA_LINT_TERM(T), __Matrix, T *, __Index, int *,         \
                   csrgemm2Info_t, void *)                                     \
  __CUDA_LINT_CALL(X##csr2csc, __Handle, int, int, int, __CUDA_LINT_IN(T),     \
                   __CUDA_LINT_OUT(T), cusparseAction_t, __Base)               \
  __CUDA_LINT_CALL(X##csr2dense, __Handle, int, int, __Matrix,                 \
                   __CUDA_LINT_IN(T), T *, int)                                \
  __CUDA_LINT_CALL(X##csc2dense, __Handle, int, int, __Matrix,                 \
                   __CUDA_LINT_IN(T), T *, int)                                \
  __CUDA_LINT_CALL(X##hyb2dense, __Handle, __Matrix, __Hybrid, T *, int)       \
  __CUDA_LINT_CALL(X##dense2csr, __Handle, int, int, __Matrix, const T *, int, \
                   __Index, __CUDA_LINT_OUT(T))                                \
  __CUDA_LINT_CALL(X##dense2csc, __Handle, int, int, __Matrix, const T *, int, \
                   __Index, __CUDA_LINT_OUT(T))                                \
  __CUDA_LINT_CALL(X##dense2hyb, __Handle, int, int, __Matrix, const T *, int, \
                   __Index, __Hybrid, int, __Split)                            \
  __CUDA_LINT_CALL(X##csr2hyb, __Handle, int, int, __Matrix,                   \
                   __CUDA_LINT_IN(T), __Hybrid, int, __Split)                  \
  __CUDA_LINT_CALL(X##csc2hyb, __Handle, int, int, __Matrix,                   \
                   __CUDA_LINT_IN(T), __Hybrid, int, __Split)                  \
  __CUDA_LINT_CALL(X##hyb2csr, __Handle, __Matrix, __Hybrid,                   \
                   __CUDA_LINT_OUT(T))                                         \
  __CUDA_LINT_CALL(X##hyb2csc, __Handle, __Matrix, __Hybrid, __CUDA_LINT_OUT(T))
__CUDA_LINT_TYPED(S, float)
__CUDA_LINT_TYPED(D, double)
__CUDA_LINT_TYPED(C, cuComplex)
__CUDA_LINT_TYPED(Z, cuDoubleComplex)

__CUDA_LINT_CALL(Sroti, __Handle, int, float *, __Index, float *, const float *,
                 const float *, __Base)
__CUDA_LINT_CALL(Droti, __Handle, int, double *, __Index, double *,
                 const double *, const double *, __Base)
__CUDA_LINT_CALL(Cdotci, __Handle, int, const cuComplex *, __Index,
                 const cuComplex *, cuComplex *, __Base)
__CUDA_LINT_CALL(Zdotci, __Handle, int, const cuDoubleComplex *, __Index,
                 const cuDoubleComplex *, cuDoubleComplex *, __Base)
__CUDA_LINT_CALL(Xcsrsv2_zeroPivot, __Handle, csrsv2Info_t, int *)
__CUDA_LINT_CALL(Xcsrsm2_zeroPivot, __Handle, csrsm2Info_t, int *)
__CUDA_LINT_CALL(XcsrgeamNnz, __Handle, int, int, __CUDA_LINT_SHAPE,
                 __CUDA_LINT_SHAPE, __Matrix, int *, int *)
__CUDA_LINT_CALL(XcsrgemmNnz, __Handle, __Op, __Op, int, int, int,
                 __CUDA_LINT_SHAPE, __CUDA_LINT_SHAPE, __Matrix, int *, int *)
__CUDA_LINT_CALL(Xcsrgemm2Nnz, __Handle, int, int, int, __CUDA_LINT_SHAPE,
                 __CUDA_LINT_SHAPE, __CUDA_LINT_SHAPE, __Matrix, int *, int *,
                 csrgemm2Info_t, void *)
__CUDA_LINT_CALL(CsrmvEx_bufferSize, __Handle, cusparseAlgMode_t, __Op, int,
                 int, int, const void *, __Data, __Matrix, const void *, __Data,
                 __Index, __Index, const void *, __Data, const void *, __Data,
                 void *, __Data, __Data, size_t *)
__CUDA_LINT_CALL(CsrmvEx, __Handle, cusparseAlgMode_t, __Op, int, int, int,
                 const void *, __Data, __Matrix, const void *, __Data, __Index,
                 __Index, const void *, __Data, const void *, __Data, void *,
                 __Data, __Data, void *)
__CUDA_LINT_CALL(Csr2cscEx, __Handle, int, int, int, const void *, __Data,
                 __Index, __Index, void *, __Data, int *, int *,
                 cusparseAction_t, __Base, __Data)
__CUDA_LINT_CALL(ConstrainedGeMM_bufferSize, __Handle, __Op, __Op, const void *,
                 cusparseDnMatDescr_t, cusparseDnMatDescr_t, const void *,
                 cusparseSpMatDescr_t, __Data, size_t *)
__CUDA_LINT_CALL(ConstrainedGeMM, __Handle, __Op, __Op, const void *,
                 cusparseDnMatDescr_t, cusparseDnMatDescr_t, const void *,
                 cusparseSpMatDescr_t, __Data, void *)
__CUDA_LINT_CALL(CreateCooAoS, cusparseSpMatDescr_t *, int64_t, int64_t,
                 int64_t, void *, void *, cusparseIndexType_t, __Base, __Data)
__CUDA_LINT_CALL(CooAoSGet, cusparseSpMatDescr_t, int64_t *, int64_t *,
                 int64_t *, void **, void **, cusparseIndexType_t *, __Base *,
                 __Data *)
__CUDA_LINT_CALL(SpMatSetStridedBatch, cusparseSpMatDescr_t, int)

#undef __CUDA_LINT_TYPED
#undef __CUDA_LINT_OBJECT
#undef __CUDA_LINT_SHAPE
#undef __CUDA_LINT_TERM
#undef __CUDA_LINT_OUT
#undef __CUDA_LINT_IN
#undef __CUDA_LINT_CALL

#endif // CUDALINT_COMPAT_REMOVED_CUSPARSE_H
