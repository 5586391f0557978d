//===- Indexing.h - Makes the index of a unit -----------------------------===//

#ifndef CUDALINT_CUDA_INDEXING_H
#define CUDALINT_CUDA_INDEXING_H

#include "Cuda/Program.h"
#include "Cuda/UnitIndex.h"

namespace cudalint {

/// 0 if other units cannot mean D.
LinkKey linkKeyOf(const clang::NamedDecl *D);
/// That of the `extern "C"` function with this name.
LinkKey linkKeyOfC(llvm::StringRef Name);

/// The declaration that gives V its storage in this unit, or null.
const clang::VarDecl *definitionOf(const clang::VarDecl *V);

UnitIndex indexOf(Program &Code);

} // namespace cudalint

#endif // CUDALINT_CUDA_INDEXING_H
