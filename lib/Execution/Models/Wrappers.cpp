//===- Wrappers.cpp - Classes that stand for one pointer ------------------===//
//
// Iterators, smart pointers, Thrust's pointers and references, and
// std::function: each is modelled as that pointer, at the start of its object.
//
//===----------------------------------------------------------------------===//

#include "Execution/Models/Models.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;

namespace cudalint {

namespace {

enum class Kind { None, Iterator, Unique, Shared, Reference, Function };

Kind kindOf(QualType T) {
  const CXXRecordDecl *Class = T.isNull() ? nullptr : T->getAsCXXRecordDecl();
  if (!Class || elementOf(T).isNull() || !isLibrary(Class))
    return Kind::None;
  return llvm::StringSwitch<Kind>(nameOf(Class))
      .Cases(
          {"__normal_iterator", "__wrap_iter", "normal_iterator", "device_ptr"},
          Kind::Iterator)
      .Case("unique_ptr", Kind::Unique)
      .Case("shared_ptr", Kind::Shared)
      .Case("device_reference", Kind::Reference)
      .Case("function", Kind::Function)
      .Default(Kind::None);
}

/// What a wrapper, or a plain pointer, points to.
QualType pointeeOf(const ASTContext &AST, QualType T) {
  if (T->isPointerType())
    return T->getPointeeType();
  const QualType Inner = elementOf(T);
  if (nameOf(T->getAsCXXRecordDecl()).ends_with("iterator") ||
      nameOf(T->getAsCXXRecordDecl()) == "__wrap_iter")
    return Inner->isPointerType() || kindOf(Inner) != Kind::None
               ? pointeeOf(AST, Inner)
               : QualType();
  const ArrayType *Array = AST.getAsArrayType(Inner);
  return Array ? Array->getElementType() : Inner;
}

bool holdsPointer(const Call::Argument &A) {
  return A.Type->isPointerType() || A.Type->isNullPtrType() ||
         kindOf(A.Type) != Kind::None;
}

/// Releases what a unique_ptr owns, if its deleter is the default one.
void releaseOwned(Interpreter &I, const Call &C, Term Pointer) {
  const auto *Owner =
      cast<ClassTemplateSpecializationDecl>(C.ObjectType->getAsCXXRecordDecl());
  if (kindOf(C.ObjectType) != Kind::Unique || Pointer->isConstant(0) ||
      !isPointer(Pointer))
    return;
  const QualType Deleter = Owner->getTemplateArgs()[1].getAsType();
  if (nameOf(Deleter->getAsCXXRecordDecl()) == "default_delete")
    return I.deleteObject(Pointer, pointeeOf(I.AST, C.ObjectType),
                          elementOf(C.ObjectType)->isArrayType(), C.At);
  if (Deleter->isRecordType())
    I.invokeCallable({I.Terms.lost(U64), Deleter, true, nullptr},
                     Call::Argument{Pointer, I.AST.VoidPtrTy, false, nullptr},
                     C.At);
}

Term makeOwned(Interpreter &I, const Call &C) {
  const QualType T = pointeeOf(I.AST, C.type());
  const bool IsArray = elementOf(C.type())->isArrayType();
  Term Bytes = I.Terms.constant(I.sizeOf(T), U64);
  if (IsArray && C.size() > 0)
    Bytes = I.Terms.mul(Bytes, I.valueOf(C.Arguments[0]));
  // A class with an operator new of its own may live anywhere.
  const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  auto HasNew = [&](const CXXRecordDecl *D) {
    return !D->lookup(I.AST.DeclarationNames.getCXXOperatorName(OO_New))
                .empty();
  };
  const bool OwnNew =
      Class && Class->hasDefinition() &&
      (HasNew(Class) ||
       !Class->forallBases([&](const CXXRecordDecl *D) { return !HasNew(D); }));
  Term Object =
      I.Store.addressOf(I.allocate(OwnNew ? Space::Unknown : Space::HostHeap,
                                   Allocator::New, Bytes, cast<Expr>(C.At)));
  if (!IsArray)
    I.emplace(Object, T, C.Arguments, C.At);
  return resultOf(I, C, Object);
}

/// std::function keeps a copy of its callable, and the handle of its class.
Term modelFunction(Interpreter &I, const Call &C) {
  if (C.Callee->getOverloadedOperator() == OO_Call) {
    Term Callable = I.load(C.This, {U64, true});
    const auto *Class = dyn_cast_or_null<CXXRecordDecl>(
        I.declarationAt(I.load(I.offset(C.This, 8), {U64, true})));
    const QualType T =
        Class ? QualType(I.AST.getCanonicalTagType(Class)) : I.AST.VoidPtrTy;
    if (Term Value = I.invokeCallable({Callable, T, Class != nullptr, nullptr},
                                      C.Arguments, C.At, C.Result))
      return C.Result || C.returnsReference()
                 ? Value
                 : I.Terms.cast(Value, I.slotOf(C.type()).Ty);
    I.record(C.At, UnseenCall{{}, nullptr, false});
    return nullptr;
  }
  if (C.size() != 1 || !(isa<CXXConstructorDecl>(C.Callee) ||
                         C.Callee->getOverloadedOperator() == OO_Equal))
    return nullptr;
  const Call::Argument &Given = C.Arguments[0];
  const CXXRecordDecl *Class = Given.Type->getAsCXXRecordDecl();
  if (kindOf(Given.Type) == Kind::Function) {
    I.forgetObject(C.This, C.ObjectType);
    I.copyBytes(C.This, Given.Value, I.Terms.constant(16));
    return C.This;
  }
  Term Callable = I.valueOf(Given);
  if (Class) {
    Callable = I.Store.addressOf(I.allocate(
        Space::HostHeap, Allocator::Container, nullptr, cast<Expr>(C.At)));
    I.copyObject(Callable, Given.Value, Given.Type);
  }
  I.store(C.This, I.Terms.cast(Callable, U64));
  I.store(I.offset(C.This, 8),
          Class ? I.handleOf(Class) : I.Terms.constant(0, U64));
  return C.This;
}

Term assignWrapper(Interpreter &I, const Call &C) {
  if (C.size() > 0 && !holdsPointer(C.Arguments[0]))
    return nullptr;
  Term Pointer =
      C.size() ? pointerIn(I, C.Arguments[0]) : I.Terms.constant(0, U64);
  if (C.size() && kindOf(C.Arguments[0].Type) == Kind::Unique)
    I.store(C.Arguments[0].Value, I.Terms.constant(0, U64));
  if (!isa<CXXConstructorDecl>(C.Callee))
    releaseOwned(I, C, I.load(C.This, {U64, true}));
  I.store(C.This, Pointer);
  return C.This;
}

Term applyOperator(Interpreter &I, const Call &C,
                   ArrayRef<Call::Argument> Operands) {
  TermPool &Terms = I.Terms;
  const OverloadedOperatorKind Operator = C.Callee->getOverloadedOperator();
  Term Pointer = pointerIn(I, Operands[0]);
  const int64_t Bytes = I.sizeOf(pointeeOf(I.AST, Operands[0].Type));
  auto Moved = [&](int Sign) {
    Term Count = Operator == OO_PlusPlus || Operator == OO_MinusMinus
                     ? Terms.constant(1)
                     : Terms.cast(I.valueOf(Operands[1]), I64);
    return Terms.add(Pointer, Bytes ? Terms.times(Count, Wide(Sign) * Bytes)
                                    : Terms.lost(I64));
  };
  auto Element = [&](Term Address) {
    return C.Result ? resultOf(I, C, Address) : Address;
  };
  if (Operands.size() == 2 && holdsPointer(Operands[1])) {
    Term Other = pointerIn(I, Operands[1]);
    switch (Operator) {
    case OO_EqualEqual:
      return Terms.equal(Pointer, Other);
    case OO_ExclaimEqual:
      return Terms.differ(Pointer, Other);
    case OO_Less:
      return Terms.less(Pointer, Other);
    case OO_Minus:
      return Terms.binary(Op::Div, Terms.cast(Terms.sub(Pointer, Other), I64),
                          Terms.constant(Bytes));
    default:
      return nullptr;
    }
  }
  const bool HasCount =
      Operands.size() == 2 && Operands[1].Type->isIntegerType();
  switch (Operator) {
  case OO_Star:
  case OO_Arrow:
    return Element(Pointer);
  case OO_Subscript:
    return HasCount ? Element(Moved(1)) : nullptr;
  case OO_Plus:
  case OO_Minus:
    return HasCount ? resultOf(I, C, Moved(Operator == OO_Plus ? 1 : -1))
                    : nullptr;
  case OO_PlusPlus:
  case OO_MinusMinus:
    I.store(Operands[0].Value, Moved(Operator == OO_PlusPlus ? 1 : -1));
    return C.Result ? resultOf(I, C, Pointer) : Operands[0].Value;
  default:
    return nullptr;
  }
}

} // namespace

QualType pointeeOfWrapper(const ASTContext &AST, QualType T) {
  if (const ArrayType *Array = AST.getAsArrayType(T))
    return Array->getElementType();
  return T->isPointerType() || kindOf(T) == Kind::Iterator ? pointeeOf(AST, T)
                                                           : QualType();
}

Term modelWrapper(Interpreter &I, const Call &C) {
  const StringRef Name = C.name();
  if (!C.This) {
    if ((Name == "make_unique" || Name == "make_shared") && C.Result &&
        kindOf(C.type()) != Kind::None && isa<Expr>(C.At))
      return makeOwned(I, C);
    // Thrust's operators take a base class of its iterators.
    SmallVector<Call::Argument, 2> Operands(C.Arguments.begin(),
                                            C.Arguments.end());
    for (Call::Argument &A : Operands)
      if (const QualType T =
              A.Written ? A.Written->IgnoreImplicit()->getType() : A.Type;
          A.Type->isRecordType() && kindOf(T) == Kind::Iterator)
        A.Type = T;
    if (C.size() == 0 || !holdsPointer(Operands[0]))
      return nullptr;
    if (Name == "raw_pointer_cast" || Name == "device_pointer_cast")
      return resultOf(I, C, pointerIn(I, C.Arguments[0]));
    const Kind First = kindOf(Operands[0].Type);
    return First != Kind::None && First != Kind::Reference &&
                   First != Kind::Function
               ? applyOperator(I, C, Operands)
               : nullptr;
  }
  const Kind Is = kindOf(C.ObjectType);
  if (Is == Kind::None)
    return nullptr;
  if (Is == Kind::Function)
    return isa<Expr>(C.At) ? modelFunction(I, C) : nullptr;
  auto Named = [&] { return sourceText(C.Object, I.AST); };
  auto Held = [&] { return I.load(C.This, {U64, true, Named}); };
  if (isa<CXXDestructorDecl>(C.Callee)) {
    releaseOwned(I, C, Held());
    return C.This;
  }
  if (Is == Kind::Reference) {
    if (C.Callee->getOverloadedOperator() == OO_Amp)
      return resultOf(I, C, Held());
    I.forgetBytes(Held(), nullptr);
    return nullptr;
  }
  if (isa<CXXConstructorDecl>(C.Callee) || Name == "reset" ||
      C.Callee->getOverloadedOperator() == OO_Equal)
    return assignWrapper(I, C);
  if (Name == "get" || Name == "release") {
    Term Pointer = Held();
    if (Name == "release")
      I.store(C.This, I.Terms.constant(0, U64));
    return Pointer;
  }
  if (isa<CXXConversionDecl>(C.Callee) && C.type()->isBooleanType())
    return I.Terms.isNonZero(Held());
  SmallVector<Call::Argument, 2> Operands{
      {C.This, C.ObjectType, true, C.Object}};
  llvm::append_range(Operands, C.Arguments);
  return applyOperator(I, C, Operands);
}

} // namespace cudalint
