//===- BlasApi.h - The table of cuBLAS's routines -------------------------===//

#ifndef CUDALINT_CUDA_BLASAPI_H
#define CUDALINT_CUDA_BLASAPI_H

#include "llvm/ADT/StringRef.h"

namespace cudalint {

struct BlasRoutine {
  /// In lower case, and without the letters for the types.
  llvm::StringLiteral Names;
  /// Those after the handle; '-' for one that does not matter. `lda`, `incx`,
  /// `strideA` and `AType` belong to the operand that they are named after.
  llvm::StringLiteral Parameters;
  /// Each is `name:use:length`, or `name:use:rows:columns` for a matrix. A
  /// length is a sum, or `flag?then|else`; `AP` is a packed triangle.
  ///
  /// Uses: `r` read, `w` written, `b` written and read unless beta is 0, `a`
  /// and `c` read unless alpha or beta is 0. Capitals touch only a part.
  llvm::StringLiteral Operands;
};

/// The row for a function such as `cublasSgemm_v2`, or null.
const BlasRoutine *findBlasRoutine(llvm::StringRef Function);

/// The size of an element of a `cudaDataType`; 0 if it is not known.
int64_t bytesOfDataType(int64_t Type);

} // namespace cudalint

#endif // CUDALINT_CUDA_BLASAPI_H
