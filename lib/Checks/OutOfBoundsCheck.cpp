//===- OutOfBoundsCheck.cpp - A kernel leaves its buffer ------------------===//

#include "Checks/Base/TraceCheck.h"
#include "Checks/FixIts/EditPoints.h"
#include "Checks/Summary/Pictures.h"
#include "Checks/Wording/AccessWording.h"
#include "Checks/Wording/WitnessWording.h"
#include "Faults/Bounds/Assertions.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace cudalint {

namespace {

/// A size that counts elements where bytes were meant.
struct UnitFix {
  const Expr *Size;
  std::string Element;
};

std::optional<UnitFix> unitFixFor(const AccessFault &F, const ASTContext &AST) {
  const Region &Memory = *F.At->Memory;
  if (F.TooSmallBy != F.At->Bytes)
    return std::nullopt;
  if (const auto *Launching = dyn_cast<CUDAKernelCallExpr>(F.In.Site->At);
      Launching && Memory.DynamicShared) {
    const QualType T =
        AST.getBaseElementType(cast<VarDecl>(Memory.Declaration)->getType());
    if (T->isBuiltinType() && sizeOf(T, AST) == F.TooSmallBy &&
        !F.In.Site->Kernel->isTemplateInstantiation())
      return UnitFix{Launching->getConfig()->getArg(2),
                     T.getCanonicalType().getUnqualifiedType().getAsString()};
  }
  const auto *Allocation = dyn_cast_or_null<CallExpr>(Memory.Origin);
  const Expr *Result = argumentFor(Allocation, Role::Result);
  const auto *Address = dyn_cast_or_null<UnaryOperator>(
      Result ? Result->IgnoreParenCasts() : nullptr);
  if (!Address || Memory.Pitch ||
      sizeOf(Address->getSubExpr()->getType()->getPointeeType(), AST) !=
          F.TooSmallBy)
    return std::nullopt;
  const std::string Pointer = sourceText(Address->getSubExpr(), AST);
  const Expr *Size = argumentFor(Allocation, Role::Bytes);
  return Pointer.empty() || !Size ? std::nullopt
                                  : std::optional(UnitFix{Size, "*" + Pointer});
}

FixItHint multiply(const UnitFix &Fix, const ASTContext &AST) {
  const Expr *Size = Fix.Size->IgnoreImplicit();
  const CharSourceRange Range = fileRangeOf(Size, AST);
  const std::string Text = sourceText(Size, AST);
  if (Range.isInvalid() || Text.empty() || StringRef(Text).contains("sizeof") ||
      StringRef(Text).contains("//"))
    return {};
  const bool NeedsParentheses = isa<BinaryOperator, ConditionalOperator>(Size);
  return FixItHint::CreateReplacement(
      Range, (NeedsParentheses ? "(" + Text + ")" : Text) + " * sizeof(" +
                 Fix.Element + ")");
}

class OutOfBoundsCheck : public TraceCheck {
public:
  using TraceCheck::TraceCheck;

private:
  bool isAbsorbed(const AccessFault &F) const {
    return (F.Overflows && isEnabled("cuda-index-overflow")) ||
           (F.NeedsSurplusThread && isEnabled("cuda-unguarded-thread-index"));
  }

  void checkUnit(Analysis &Unit) override {
    for (const AccessFault &F : Unit.queries().shared<AccessFaults>().all())
      if (!F.isUnguarded() && wants(F.Level) && !isAbsorbed(F) &&
          isFirstAt(F.At->At)) {
        reportFault(F, Unit.AST);
        keepForPicture(Unit, "cuda-out-of-bounds", placeOf(F.At->At), F);
      }
    for (const AssertionFault &F : findFailedAssertions(Unit.queries()))
      if (wants(F.Level) && isFirstAt(F.At->At)) {
        report(F.At->At, "%0 fails this assertion, which stops the kernel")
            << describeThread(*F.Site->Run, F.Witness);
        noteCalls(*F.At);
        noteLaunch(*F.Site, F.Witness, F.Inputs);
        noteExcuse(F.Level, F.Site);
        note(F.At->At,
             "change the launch, or keep such threads out with a guard");
      }
  }

  void reportFault(const AccessFault &F, const ASTContext &AST) {
    const Region &Memory = *F.At->Memory;
    const Launch &L = *F.In.Site;
    const std::optional<UnitFix> Fix = unitFixFor(F, AST);
    report(F.At->At, "%0, which has %1")
        << describeAccess(F, quoted(Memory), AST) << describeCapacity(F, AST)
        << (Fix ? multiply(*Fix, AST) : FixItHint());
    noteCalls(*F.At);
    noteLaunch(L, F.Witness, F.Inputs);
    const Wide Bytes = F.Witness.range(Memory.Size).Lo;
    if (Memory.DynamicShared)
      note(L.At, "the launch gives it %0 of dynamic shared memory")
          << counted(Bytes, "byte");
    else
      noteAllocation(Memory, F.Witness);
    noteExcuse(F.Level, &L);
    if (F.TooSmallBy)
      note(F.At->At, "the kernel needs %0; give the size in bytes, with the "
                     "size of the right type")
          << counted(Bytes * F.TooSmallBy, "byte");
    else if (F.Shown == AccessFault::Evidence::BeforeStart)
      note(F.At->At, "keep the index from going below zero");
    else
      note(F.At->At, "keep the index below the size, or make %0 larger")
          << quoted(Memory);
  }
};

} // namespace

CUDA_LINT_CHECK(OutOfBoundsCheck)

} // namespace cudalint
