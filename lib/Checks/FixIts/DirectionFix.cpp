//===- DirectionFix.cpp - Repairs the kind or the pointers of a copy ------===//

#include "Checks/FixIts/DirectionFix.h"
#include "Checks/FixIts/Usage.h"

using namespace clang;

namespace cudalint {

/// The call of the runtime that C is, if all its other runs are known to agree.
static const CallExpr *editableCall(
    const Copy &C, Analysis &Unit,
    llvm::function_ref<bool(const EntryPoint &, const Copy &)> Agrees) {
  const auto *Call = dyn_cast<CallExpr>(C.At);
  Usage &Uses = Usage::of(Unit);
  if (!Call || !runtimeFunction(Call->getDirectCallee()) ||
      !Uses.isAlwaysTraced(Call))
    return nullptr;
  for (const auto &[Entry, Order] : Uses.eventsAt(Call))
    if (const Copy *Other = Entry->at<Copy>(Order);
        Other && Other != &C && !Agrees(*Entry, *Other))
      return nullptr;
  return Call;
}

/// Whether Pointer converts to `void *` without a cast.
static bool isWritable(const Expr *Pointer, const ASTContext &AST) {
  const QualType T = Pointer->IgnoreParenImpCasts()->getType();
  if (!T->isPointerType() && !T->isArrayType())
    return false;
  const QualType Element =
      AST.getBaseElementType(T->isPointerType() ? T->getPointeeType() : T);
  return !Element.getCVRQualifiers() && !Element->isFunctionType();
}

/// Gives the call another kind, where it names one or leaves it to the default.
static Fix replaceKind(const CallExpr *Call, CopyDirection Kind,
                       const ASTContext &AST) {
  const Expr *Given = argumentFor(Call, Role::Direction);
  if (isa_and_nonnull<CXXDefaultArgExpr>(Given)) {
    const Expr *Offset = argumentFor(Call, Role::SymbolOffset);
    const bool LacksOffset = isa_and_nonnull<CXXDefaultArgExpr>(Offset);
    const CharSourceRange Last = fileRangeIn(
        Call, LacksOffset ? argumentFor(Call, Role::Bytes) : Offset, AST);
    if (Last.isInvalid())
      return {};
    return {FixItHint::CreateInsertion(
        Last.getEnd(),
        (Twine(LacksOffset ? ", 0, " : ", ") + nameOf(Kind)).str())};
  }
  const auto *Name =
      Given ? dyn_cast<DeclRefExpr>(Given->IgnoreParenImpCasts()) : nullptr;
  const CharSourceRange Range = fileRangeIn(Call, Name, AST);
  if (Range.isInvalid() || !isa<EnumConstantDecl>(Name->getDecl()))
    return {};
  return {FixItHint::CreateReplacement(Range, nameOf(Kind))};
}

static Fix swapPointers(const CallExpr *Call, const ASTContext &AST) {
  const CharSourceRange To = fileRangeIn(
                            Call, argumentFor(Call, Role::Destination), AST),
                        From = fileRangeIn(
                            Call, argumentFor(Call, Role::Source), AST);
  if (To.isInvalid() || From.isInvalid() || argumentFor(Call, Role::Rows))
    return {};
  return {FixItHint::CreateReplacement(To, textOf(From, AST)),
          FixItHint::CreateReplacement(From, textOf(To, AST))};
}

Fix directionFix(
    const Copy &C, CopyDirection Given, CopyDirection Meant, Analysis &Unit,
    llvm::function_ref<bool(const EntryPoint &, const Copy &)> Agrees) {
  if (!Unit.offersFixes())
    return {};
  const CallExpr *Call = editableCall(C, Unit, Agrees);
  if (!Call)
    return {};
  if (Given != Meant)
    return replaceKind(Call, Meant, Unit.AST);
  // The source may be const in only one instantiation.
  for (const Copy *Run : Usage::of(Unit).runsOf<Copy>(Call))
    if (!Run->From.Argument || !isWritable(Run->From.Argument, Unit.AST))
      return {};
  return swapPointers(Call, Unit.AST);
}

Fix removeAddressOf(const Copy &C, const OwnAddress &Own, Analysis &Unit) {
  if (!Unit.offersFixes())
    return {};
  const ASTContext &AST = Unit.AST;
  // A wrapper that is handed the address may do more with it than to copy.
  auto IsMendable = [&](const Copy &Run, const OwnAddress &Its) {
    const Expr *Pointer = Its.AddressOf->getSubExpr();
    // With the size of a pointer, the kind may be what is wrong.
    const int64_t Bytes = sizeOf(Pointer->getType(), AST);
    return Its.AddressOf->getBeginLoc() == Own.AddressOf->getBeginLoc() &&
           operandOf(Run, *Its.Side).Within == Run.Within &&
           isWritable(Pointer, AST) &&
           (!Run.Bytes->isConstant(Bytes) ||
            !Pointer->getType()->isVoidPointerType());
  };
  if (!IsMendable(C, Own))
    return {};
  const CallExpr *Call =
      editableCall(C, Unit, [&](const EntryPoint &, const Copy &Other) {
        if (Other.At == C.At && Other.Bytes == C.Bytes &&
            Other.Direction == C.Direction)
          return true;
        const std::optional<OwnAddress> Its =
            findOwnAddress(Other, nullptr, Unit.trace(), AST);
        return Its && IsMendable(Other, *Its);
      });
  if (!Call)
    return {};
  const CharSourceRange Whole = fileRangeIn(Call, Own.AddressOf, AST),
                        Operand = fileRangeOf(Own.AddressOf->getSubExpr(), AST);
  if (Whole.isInvalid() || Operand.isInvalid() ||
      !textOf(Whole, AST).starts_with("&"))
    return {};
  return {FixItHint::CreateRemoval(
      CharSourceRange::getCharRange(Whole.getBegin(), Operand.getBegin()))};
}

} // namespace cudalint
