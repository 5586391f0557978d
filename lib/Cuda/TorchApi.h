//===- TorchApi.h - PyTorch's classes and element types -------------------===//

#ifndef CUDALINT_CUDA_TORCHAPI_H
#define CUDALINT_CUDA_TORCHAPI_H

#include <clang/AST/Type.h>
#include <llvm/ADT/StringRef.h>
#include <optional>

namespace cudalint {

bool isOfTorch(const clang::Decl *D);
/// The name of T if it is one of PyTorch's classes; else empty.
llvm::StringRef torchClassOf(clang::QualType T);
/// `at::Tensor`, its base, or the tensor of the stable ABI.
bool isTensor(clang::QualType T);

/// A value of `c10::ScalarType`.
struct ElementType {
  int Number;
  llvm::StringLiteral Name, Spelling;
  int64_t Bytes;
  bool IsFloating;
};
const ElementType *elementTypeNumbered(int64_t Number);
const ElementType *elementTypeNamed(llvm::StringRef Name);
/// The one whose elements have this type; null if it is not known.
const ElementType *elementTypeOf(clang::QualType T);

/// Enumerators of `c10::DeviceType` and `c10::MemoryFormat`.
constexpr int DeviceTypeCpu = 0, DeviceTypeCuda = 1, FormatContiguous = 0,
              FormatPreserve = 1;

} // namespace cudalint

#endif // CUDALINT_CUDA_TORCHAPI_H
