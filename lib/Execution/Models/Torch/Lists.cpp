//===- Lists.cpp - ArrayRef, and lists of sizes ---------------------------===//
//
// An ArrayRef is modelled as a vector is: the address of its elements, and
// their number.
//
//===----------------------------------------------------------------------===//

#include "Cuda/Recognizers.h"
#include "Execution/Models/Torch/TorchCall.h"

using namespace clang;

namespace cudalint {

static bool isList(QualType T) {
  return isAmong(torchClassOf(T),
                 "ArrayRef HeaderOnlyArrayRef OptionalArrayRef");
}

static Term storeList(Interpreter &I, Term Object, Term Data, Term Count) {
  I.store(Object, Data);
  I.store(I.offset(Object, 8), I.Terms.cast(Count, U64));
  return Object;
}

static Term newArray(Interpreter &I, ArrayRef<Term> Numbers, const Stmt *At) {
  Term Array = I.Store.addressOf(
      I.allocate(Space::HostHeap, Allocator::Container,
                 I.Terms.constant(8 * Wide(Numbers.size())), cast<Expr>(At)));
  for (const auto [Index, Number] : llvm::enumerate(Numbers))
    I.store(I.offset(Array, 8 * int64_t(Index)), Number);
  return Array;
}

Term TorchCall::giveList(TensorRecord &Self, bool OfStrides) {
  Term Data =
      I.Store.addressOf(I.Store.newRegion(Space::HostHeap, Fill::Opaque));
  if (std::optional<SmallVector<Term>> Numbers = All.sizes(*Self.Shape)) {
    for (const auto [Axis, Number] : llvm::enumerate(*Numbers))
      Number =
          OfStrides ? All.stride(Self, Terms.constant(Axis), C.At) : Number;
    Data = newArray(I, *Numbers, C.At);
  } else if (OfStrides) {
    All.stride(Self, Terms.lost(I64), C.At);
  }
  All.Lists[Data] = {&Self, OfStrides};
  return storeList(I, C.Result, Data, All.rank(*Self.Shape));
}

std::optional<SmallVector<Term>>
TorchCall::numbersIn(const Call::Argument &List) {
  constexpr Wide MaxNumbers = 16;
  Term Count = isList(List.Type) && elementOf(List.Type)->isIntegerType()
                   ? All.known(I.load(I.offset(List.Value, 8), {U64}))
                   : nullptr;
  if (!Count || !Count->isConstant() || Count->value() > MaxNumbers)
    return std::nullopt;
  SmallVector<Term> Numbers;
  for (int64_t Index = 0; Index < Count->value(); ++Index)
    Numbers.push_back(
        I.load(I.offset(I.load(List.Value, {U64, true}), 8 * Index), {I64}));
  return Numbers;
}

TensorShape *TorchCall::shapeIn(const Call::Argument &List) {
  if (const auto [Of, OfStrides] =
          All.Lists.lookup(I.load(List.Value, {U64, true}));
      Of && !OfStrides)
    return Of->Shape;
  const std::optional<SmallVector<Term>> Sizes = numbersIn(List);
  return Sizes ? All.shapeOf(*Sizes) : All.unknown(nullptr).Shape;
}

Term TorchCall::runList() {
  const OverloadedOperatorKind Operator = C.Callee->getOverloadedOperator();
  if ((Operator == OO_EqualEqual || Operator == OO_ExclaimEqual ||
       Name == "equals") &&
      !Arguments.empty()) {
    const Call::Argument First =
        C.This ? Call::Argument{C.This, C.ObjectType, true, nullptr}
               : Arguments.front();
    if (!isList(First.Type) || !isList(Arguments.back().Type))
      return nullptr;
    Term Equal = All.areEqual(*shapeIn(First), *shapeIn(Arguments.back()));
    return Operator == OO_ExclaimEqual ? Terms.negate(Equal) : Equal;
  }
  if (!C.This || !isList(C.ObjectType))
    return nullptr;
  const QualType Element = elementOf(C.ObjectType);
  if (isa<CXXConstructorDecl>(C.Callee)) {
    if (Arguments.empty())
      return storeList(I, C.This, Terms.constant(0, U64), Terms.constant(0));
    const Call::Argument &From = Arguments.front();
    if (Arguments.size() == 2 && Arguments[1].Type->isIntegerType())
      return storeList(I, C.This, I.valueOf(From), number(1));
    const StringRef Class = nameOf(From.Type->getAsCXXRecordDecl());
    if (isList(From.Type) || Class == "vector" || Class == "initializer_list")
      return storeList(I, C.This, I.load(From.Value, {U64, true}),
                       I.load(I.offset(From.Value, 8), {U64}));
    if (I.AST.hasSameUnqualifiedType(From.Type, Element) ||
        From.Type->isArrayType() || Class == "array")
      return storeList(I, C.This, From.Value,
                       Terms.constant(I.sizeOf(From.Type) / I.sizeOf(Element)));
    return nullptr;
  }
  Term Data = I.load(C.This, {U64, true}),
       Count = All.known(I.load(I.offset(C.This, 8), {U64}));
  if (Name == "size" || Name == "empty")
    return Name == "size" ? Count : Terms.is(Count, 0);
  if (Name == "data" || Name == "begin" || Name == "end")
    return Name == "end"
               ? Terms.add(Data, Terms.times(Count, I.sizeOf(Element)))
               : Data;
  if (Name == "vec" && Element->isIntegerType() && C.Result) {
    const auto Numbers = numbersIn({C.This, C.ObjectType, true, nullptr});
    return storeList(I, C.Result,
                     Numbers ? newArray(I, *Numbers, C.At)
                             : I.Store.addressOf(I.Store.newRegion(
                                   Space::HostHeap, Fill::Opaque)),
                     Count);
  }
  Term Index = Operator == OO_Subscript || Name == "at" ? number(0)
               : Name == "front"                        ? Terms.constant(0)
               : Name == "back" ? Terms.plus(Terms.cast(Count, I64), -1)
                                : nullptr;
  if (!Index)
    return nullptr;
  const auto [Of, OfStrides] = All.Lists.lookup(Data);
  if (!Of)
    return Terms.add(Data, Terms.times(Index, I.sizeOf(Element)));
  Index = Name == "back" ? Terms.constant(-1) : Index;
  return resultOf(I, C,
                  OfStrides ? All.stride(*Of, Index, C.At)
                            : All.size(*Of->Shape, Index));
}

} // namespace cudalint
