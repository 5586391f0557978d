//===- Optionals.cpp - std::optional --------------------------------------===//
//
// An optional is modelled as its value, and a flag behind that.
//
//===----------------------------------------------------------------------===//

#include "Cuda/Recognizers.h"
#include "Cuda/TorchApi.h"
#include "Execution/Models/Models.h"

using namespace clang;

namespace cudalint {

static bool isOptional(QualType T) {
  const CXXRecordDecl *Class = T.isNull() ? nullptr : T->getAsCXXRecordDecl();
  return nameOf(Class) == "optional" && isLibrary(Class) &&
         !elementOf(T).isNull();
}

static Term flagOf(Interpreter &I, Term Object, QualType T) {
  return I.offset(Object, I.sizeOf(elementOf(T)));
}

Term isEngaged(Interpreter &I, Term Object, QualType T) {
  return isOptional(T) ? I.load(flagOf(I, Object, T), {Bool}) : nullptr;
}

/// Builds a value in place; a tensor is its handle.
static void build(Interpreter &I, Term Object, QualType T,
                  ArrayRef<Call::Argument> From, const Stmt *At) {
  if (isTensor(T) && From.size() == 1 && isTensor(From[0].Type))
    I.store(Object, I.load(From[0].Value, {U64, true}));
  else
    I.emplace(Object, T, From, At);
}

static Term assign(Interpreter &I, const Call &C) {
  const QualType T = C.ObjectType, Element = elementOf(T);
  const bool IsEmpty =
      C.size() == 0
          ? C.name() != "emplace"
          : nameOf(C.Arguments[0].Type->getAsCXXRecordDecl()) == "nullopt_t";
  Term IsSet = I.Terms.boolean(!IsEmpty);
  if (C.size() == 1 && isOptional(C.Arguments[0].Type)) {
    const Call::Argument &From = C.Arguments[0];
    IsSet = isEngaged(I, From.Value, From.Type);
    build(I, C.This, Element,
          Call::Argument{From.Value, elementOf(From.Type), true, nullptr},
          C.At);
  } else if (!IsEmpty) {
    build(I, C.This, Element, C.Arguments, C.At);
  }
  I.store(flagOf(I, C.This, T), IsSet);
  return C.This;
}

Term modelOptional(Interpreter &I, const Call &C) {
  if (!C.This || !isOptional(C.ObjectType) ||
      !I.sizeOf(elementOf(C.ObjectType)) || isa<CXXDestructorDecl>(C.Callee))
    return nullptr;
  const OverloadedOperatorKind Operator = C.Callee->getOverloadedOperator();
  const StringRef Name = C.name();
  if (isa<CXXConstructorDecl>(C.Callee) || Operator == OO_Equal ||
      Name == "emplace" || Name == "reset")
    return assign(I, C);
  if (Name == "value" || Operator == OO_Star || Operator == OO_Arrow)
    return C.This;
  Term IsSet = isEngaged(I, C.This, C.ObjectType);
  if (Name == "has_value" || isa<CXXConversionDecl>(C.Callee))
    return IsSet;
  if (Name != "value_or" || !C.type()->isScalarType())
    return nullptr;
  return I.Terms.select(IsSet, I.load(C.This, I.slotOf(C.type())),
                        I.valueOf(C.Arguments[0]));
}

} // namespace cudalint
