// RUN: %exits 1 %cuda-lint --checks=-*,cuda-removed-api %s \
// RUN:   | FileCheck %s --implicit-check-not=warning: --implicit-check-not=error:
// REQUIRES: cuda-13-libraries

#include <cusparse_v2.h>

// A shim for one function leaves the findings on the others.
static cusparseStatus_t cusparseSgthr(cusparseHandle_t, int, const float *,
                                      float *, const int *,
                                      cusparseIndexBase_t) {
  return CUSPARSE_STATUS_SUCCESS;
}
template <class... T> cusparseStatus_t cusparseSsctr(T...);

#define SPARSE(Letter, Name) cusparse##Letter##Name

void solve(cusparseHandle_t Handle, cusparseMatDescr_t Matrix, double *X,
           float *Y, const float *Z, const int *Rows) {
  // CHECK: :[[@LINE+2]]:3: warning: 'cusparseDcsrmv' was removed in CUDA 11
  // CHECK: note: use 'cusparseSpMV'
  cusparseDcsrmv(Handle, CUSPARSE_OPERATION_NON_TRANSPOSE, 4, 4, 8, X, Matrix,
                 X, Rows, Rows, X, X, X);
  // CHECK: :[[@LINE+2]]:3: warning: 'cusparseDgtsv' was removed in CUDA 11
  // CHECK: note: use 'cusparseDgtsv2'
  SPARSE(D, gtsv)(Handle, 4, 1, X, X, X, X, 4);
  // CHECK: :[[@LINE+1]]:16: warning: 'cusparseDcsr2dense' was removed in CUDA 12
  auto Dense = cusparseDcsr2dense;
  cusparseSgthr(Handle, 4, Z, Y, Rows, CUSPARSE_INDEX_BASE_ZERO);
  cusparseSsctr(Handle, 4, Z, Rows, Y, CUSPARSE_INDEX_BASE_ZERO);
}
