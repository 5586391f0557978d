//===- TorchApi.cpp - PyTorch's classes and element types -----------------===//

#include "Cuda/TorchApi.h"
#include "Cuda/Recognizers.h"
#include <clang/AST/DeclCXX.h>
#include <llvm/ADT/STLExtras.h>

using namespace clang;

namespace cudalint {

bool isOfTorch(const Decl *D) {
  return D &&
         llvm::is_contained({"at", "c10", "torch", "caffe2"}, libraryOf(D)) &&
         isLibrary(D);
}

StringRef torchClassOf(QualType T) {
  const CXXRecordDecl *Class = T.isNull() ? nullptr : T->getAsCXXRecordDecl();
  return isOfTorch(Class) ? nameOf(Class) : "";
}

bool isTensor(QualType T) {
  return llvm::is_contained({"Tensor", "TensorBase"}, torchClassOf(T));
}

/// The numbers are part of PyTorch's file format, and do not change.
static constexpr ElementType ElementTypes[] = {
    {0, "Byte", "unsigned char", 1, false},
    {1, "Char", "signed char", 1, false},
    {2, "Short", "short", 2, false},
    {3, "Int", "int", 4, false},
    {4, "Long", "long", 8, false},
    {5, "Half", "Half", 2, true},
    {6, "Float", "float", 4, true},
    {7, "Double", "double", 8, true},
    {11, "Bool", "bool", 1, false},
    {15, "BFloat16", "BFloat16", 2, true},
    {23, "Float8_e5m2", "Float8_e5m2", 1, true},
    {24, "Float8_e4m3fn", "Float8_e4m3fn", 1, true},
    {27, "UInt16", "unsigned short", 2, false},
    {28, "UInt32", "unsigned int", 4, false},
    {29, "UInt64", "unsigned long", 8, false}};

template <typename Test>
static const ElementType *findElementType(Test Matches) {
  const auto *Row = llvm::find_if(ElementTypes, Matches);
  return Row == std::end(ElementTypes) ? nullptr : Row;
}

const ElementType *elementTypeNumbered(int64_t Number) {
  return findElementType(
      [&](const ElementType &Row) { return Row.Number == Number; });
}

const ElementType *elementTypeNamed(StringRef Name) {
  return findElementType(
      [&](const ElementType &Row) { return Row.Name == Name; });
}

const ElementType *elementTypeOf(QualType T) {
  const auto *Builtin = T.isNull() ? nullptr : T->getAs<BuiltinType>();
  const StringRef Class =
      nameOf(T.isNull() ? nullptr : T->getAsCXXRecordDecl());
  const StringRef Spelling =
      Class == "__half"          ? "Half"
      : Class == "__nv_bfloat16" ? "BFloat16"
      : !Builtin                 ? torchClassOf(T)
      : Builtin->isBooleanType()
          ? "bool"
          : Builtin->getName(PrintingPolicy(LangOptions()));
  return findElementType(
      [&](const ElementType &Row) { return Row.Spelling == Spelling; });
}

} // namespace cudalint
