//===- Tensors.cpp - PyTorch's tensors ------------------------------------===//
//
// A tensor points to a block of inputs: its shape, which tensors made "like" it
// share, and its data. Asking twice therefore gives the same answer.
//
//===----------------------------------------------------------------------===//

#include "Execution/Models/Models.h"

using namespace clang;

namespace cudalint {

static bool isTensor(QualType T) {
  const StringRef Name = T.isNull() ? "" : nameOf(T->getAsCXXRecordDecl());
  return Name == "Tensor" || Name == "TensorBase";
}

Term modelTensor(Interpreter &I, const Call &C) {
  const StringRef Library = libraryOf(C.Callee), Name = C.name();
  if (I.onDevice() || (Library != "at" && Library != "torch"))
    return nullptr;
  auto Text = [&] { return sourceText(C.At, I.AST); };
  auto Word = [&](Term Block, int64_t Index, bool IsPointer) {
    return I.load(I.offset(Block, 8 * Index),
                  {IsPointer ? U64 : I64, IsPointer, Text});
  };
  const bool OnTensor = C.This && isTensor(C.ObjectType);
  const bool FromTensor = C.size() > 0 && isTensor(C.Arguments[0].Type);
  if (OnTensor && FromTensor &&
      (isa<CXXConstructorDecl>(C.Callee) ||
       C.Callee->getOverloadedOperator() == OO_Equal)) {
    I.store(C.This, Word(C.Arguments[0].Value, 0, true));
    return C.This;
  }
  if (C.Result && isTensor(C.type())) {
    Term Made = I.Store.newInput({U64, true});
    const bool KeepsShape =
        OnTensor ? llvm::is_contained(
                       {"contiguous", "clone", "to", "cuda", "detach"}, Name)
                 : FromTensor && Name.ends_with("_like");
    if (KeepsShape)
      I.store(Made,
              Word(Word(OnTensor ? C.This : C.Arguments[0].Value, 0, true), 0,
                   true));
    return resultOf(I, C, Made);
  }
  if (!OnTensor || isa<CXXConstructorDecl>(C.Callee))
    return nullptr;
  Term Tensor = Word(C.This, 0, true);
  if (Name.ends_with("data_ptr") || Name == "data") {
    Term Data = Word(Tensor, 1, true);
    if (Data->is(Op::Address))
      I.Record.Regions[Data->Payload].Name =
          StringRef(sourceText(C.Object, I.AST)).copy(I.Record.Arena);
    return Data;
  }
  if (Name == "numel" || Name == "dim")
    return Word(Word(Tensor, 0, true), Name == "dim", false);
  constexpr int64_t MaxAxes = 16;
  if (Term Axis = C.size() == 1 ? C.Arguments[0].Value : nullptr;
      (Name == "size" || Name == "stride") && Axis && Axis->isConstant() &&
      std::abs(int64_t(Axis->value())) < MaxAxes)
    return Word(Name == "size" ? Word(Tensor, 0, true) : Tensor,
                2 + MaxAxes + int64_t(Axis->value()), false);
  return nullptr;
}

} // namespace cudalint
