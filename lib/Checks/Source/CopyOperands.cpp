//===- CopyOperands.cpp - What the source says of a copy's pointers -------===//

#include "Checks/Source/CopyOperands.h"
#include "Symbolic/Valuation.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace cudalint {

Written argumentOf(const ParmVarDecl *Parameter, const CallSite *Within) {
  if (!Within || !Within->Call || !Within->Callee ||
      Decl::castFromDeclContext(Parameter->getDeclContext())
              ->getCanonicalDecl() != Within->Callee->getCanonicalDecl())
    return {};
  ArrayRef<const Expr *> Arguments;
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(Within->Call))
    Arguments = {Construct->getArgs(), Construct->getNumArgs()};
  else if (const auto *Call = dyn_cast<CallExpr>(Within->Call);
           Call && Call->getDirectCallee() &&
           Call->getDirectCallee()->getCanonicalDecl() ==
               Within->Callee->getCanonicalDecl())
    Arguments = ArrayRef(Call->getArgs(), Call->getNumArgs())
                    .drop_front(isa<CXXOperatorCallExpr>(Call) &&
                                isa<CXXMethodDecl>(Within->Callee));
  const unsigned Index = Parameter->getFunctionScopeIndex();
  return Index < Arguments.size() ? Written{Arguments[Index], Within->Parent}
                                  : Written();
}

/// E under the conversions that keep an address.
static const Expr *withoutPointerCasts(const Expr *E) {
  for (E = E->IgnoreParens(); const auto *Cast = dyn_cast<CastExpr>(E);) {
    if (!Cast->getSubExpr()->getType()->isPointerType() &&
        !Cast->getSubExpr()->getType()->isArrayType())
      break;
    E = Cast->getSubExpr()->IgnoreParens();
  }
  return E;
}

Written operandOf(const Copy &C, const Copy::Side &Side) {
  if (!Side.Argument || C.Function->Does == Effect::Copy3D)
    return {};
  Written Operand{withoutPointerCasts(Side.Argument), C.Within};
  while (Operand.Text->getType()->isVoidPointerType()) {
    const auto *Name = dyn_cast<DeclRefExpr>(Operand.Text);
    const auto *Parameter =
        Name ? dyn_cast<ParmVarDecl>(Name->getDecl()) : nullptr;
    const Written Passed =
        Parameter ? argumentOf(Parameter, Operand.Within) : Written();
    if (!Passed.Text)
      break;
    Operand = {withoutPointerCasts(Passed.Text), Passed.Within};
  }
  return Operand;
}

static bool isSymbol(const Copy &C, const Copy::Side &Side) {
  return C.Function->has(&Side == &C.To ? Role::DestinationSymbol
                                        : Role::SourceSymbol);
}

/// The type that Memory was declared or allocated with, or null.
static QualType allocatedType(const Region &Memory) {
  if (const auto *Variable = dyn_cast_or_null<VarDecl>(Memory.Declaration))
    return Variable->getType()->isArrayType() || isDeviceOnly(Memory.In)
               ? Variable->getType()
               : QualType();
  if (const auto *New = dyn_cast_or_null<CXXNewExpr>(Memory.Origin))
    return New->getAllocatedType();
  if (const auto *Construct =
          dyn_cast_or_null<CXXConstructExpr>(Memory.Origin)) {
    const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(
        Construct->getConstructor()->getParent());
    return Class && nameOf(Class).ends_with("vector") &&
                   Class->getTemplateArgs()[0].getKind() ==
                       TemplateArgument::Type
               ? Class->getTemplateArgs()[0].getAsType()
               : QualType();
  }
  const auto *Call = dyn_cast_or_null<CallExpr>(Memory.Origin);
  const Expr *Result = Call && Call->getDirectCallee() &&
                               runtimeFunction(Call->getDirectCallee())
                           ? argumentFor(Call, Role::Result)
                           : nullptr;
  const QualType Pointer =
      Result ? withoutPointerCasts(Result)->getType()->getPointeeType()
             : QualType();
  return Pointer.isNull() ? Pointer : Pointer->getPointeeType();
}

QualType elementTypeOf(const Copy &C, const Copy::Side &Side, Trace &Record,
                       const ASTContext &AST) {
  if (!Side.Pointer)
    return {};
  QualType Element;
  if (const Expr *Operand = operandOf(C, Side).Text;
      Operand && !isSymbol(C, Side))
    Element = Operand->getType()->isArrayType()
                  ? Operand->getType()
                  : Operand->getType()->getPointeeType();
  if (Element.isNull() || Element->isVoidType()) {
    const Region *Memory = Record.regionOf(Side.Pointer, C.When);
    Element = Memory ? allocatedType(*Memory) : QualType();
  }
  return Element.isNull() || Element->isVoidType()
             ? QualType()
             : AST.getBaseElementType(Element).getUnqualifiedType();
}

/// Whether a copy from or to the variable Pointer is too large for it, or has
/// on its other side what Pointer points to.
static bool meansPointee(const Copy &C, const Copy::Side &Side,
                         const Target &Place, const Expr *Pointer,
                         Trace &Record, const ASTContext &AST) {
  const int64_t PointerBytes = sizeOf(Pointer->getType(), AST);
  const QualType Pointee = Pointer->getType()->getPointeeType(),
                 Other = elementTypeOf(C, &Side == &C.To ? C.From : C.To,
                                       Record, AST);
  if (!Other.isNull() && !Pointee->isCharType() &&
      Pointee->isArithmeticType() && AST.hasSameUnqualifiedType(Other, Pointee))
    return true;
  const bool IsAlone =
      Place.Memory->Size && Place.Memory->Size->isConstant(PointerBytes);
  const std::optional<Wide> Bytes = Valuation().value(C.Bytes);
  return IsAlone && (Bytes ? *Bytes > PointerBytes
                           : !Other.isNull() &&
                                 AST.hasSameUnqualifiedType(Other, Pointee));
}

std::optional<OwnAddress> findOwnAddress(const Copy &C, const Copy::Side *Wrong,
                                         Trace &Record, const ASTContext &AST) {
  for (const Copy::Side *Side : {&C.To, &C.From}) {
    const auto *AddressOf =
        dyn_cast_or_null<UnaryOperator>(operandOf(C, *Side).Text);
    if (!Side->Pointer || !AddressOf || AddressOf->getOpcode() != UO_AddrOf ||
        !AddressOf->getSubExpr()->getType()->isPointerType() ||
        isSymbol(C, *Side))
      continue;
    const SmallVector<Target, 1> Places = Record.targets(Side->Pointer, C.When);
    const Space In = Places.front().Memory->In;
    if (Places.size() != 1 || (!isPageable(In) && In != Space::Unknown))
      continue;
    const QualType Other =
        elementTypeOf(C, Side == &C.To ? C.From : C.To, Record, AST);
    const bool CopiesPointers =
        !Other.isNull() &&
        AST.hasSameUnqualifiedType(Other, AddressOf->getSubExpr()->getType());
    if (!CopiesPointers &&
        (Side == Wrong || meansPointee(C, *Side, Places.front(),
                                       AddressOf->getSubExpr(), Record, AST)))
      return OwnAddress{Side, AddressOf};
  }
  return std::nullopt;
}

} // namespace cudalint
