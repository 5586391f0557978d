//===- GuardFix.cpp - Writes the guard that a kernel lacks ----------------===//

#include "Checks/FixIts/GuardFix.h"
#include "Faults/Launch/CeilDiv.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cudalint {

/// Whether E is a member such as `threadIdx.x`.
static bool isBuiltin(const Expr *E, StringRef Name, unsigned Axis,
                      const ASTContext &AST) {
  E = E->IgnoreParenCasts();
  return isa<PseudoObjectExpr>(E) &&
         sourceText(E, AST) == (Name + "." + Twine("xyz"[Axis])).str();
}

/// The operand of E beside one that is the built-in Name, if E is a Kind.
static const Expr *besides(const Expr *E, BinaryOperatorKind Kind,
                           StringRef Name, unsigned Axis,
                           const ASTContext &AST) {
  const auto *Binary =
      dyn_cast_or_null<BinaryOperator>(E ? E->IgnoreParenCasts() : nullptr);
  if (!Binary || Binary->getOpcode() != Kind)
    return nullptr;
  if (isBuiltin(Binary->getLHS(), Name, Axis, AST))
    return Binary->getRHS();
  return isBuiltin(Binary->getRHS(), Name, Axis, AST) ? Binary->getLHS()
                                                      : nullptr;
}

static bool isGlobalIndex(const VarDecl *V, unsigned Axis,
                          const ASTContext &AST) {
  const Expr *Extent =
      besides(besides(V->getInit(), BO_Add, "threadIdx", Axis, AST), BO_Mul,
              "blockIdx", Axis, AST);
  return Extent && V->getType()->isIntegerType() &&
         isBuiltin(Extent, "blockDim", Axis, AST);
}

/// Whether parameter Index is the size that the grid of every launch of the
/// kernel is rounded up from, one item to a thread.
static bool isSizeInAllLaunches(Queries &Ask, const FunctionDecl *Kernel,
                                unsigned Index, unsigned Axis) {
  auto IsSameCode = [&](const Followed &F) {
    return F.Site->Kernel->getLocation() == Kernel->getLocation();
  };
  return llvm::all_of(
      llvm::make_filter_range(Ask.launches(), IsSameCode),
      [&](const Followed &F) {
        const Launch &L = *F.Site;
        return Index < L.Arguments.size() &&
               L.Arguments[Index].Values.size() == 1 &&
               llvm::all_of(
                   Ask.scenarios(L),
                   [&](const Scenario &S) {
                     const std::optional<Quotient> Q = asQuotient(
                         Ask.Terms, L.Size.Grid[Axis], S.FixedInputs);
                     const std::optional<Wide> Given =
                         S.FixedInputs.value(L.Arguments[Index].Values.front());
                     return Q && Given &&
                            S.FixedInputs.value(Q->Size) == Given &&
                            S.FixedInputs.value(Q->Divisor) == S.Block[Axis];
                   });
      });
}

static const ParmVarDecl *
sizeParameter(Queries &Ask, const FunctionDecl *Kernel, unsigned Axis) {
  SmallVector<const ParmVarDecl *> Sizes;
  for (auto [Index, Parameter] : llvm::enumerate(Kernel->parameters()))
    if (Parameter->getType()->isIntegerType() && !nameOf(Parameter).empty() &&
        isSizeInAllLaunches(Ask, Kernel, Index, Axis))
      Sizes.push_back(Parameter);
  return Sizes.size() == 1 ? Sizes.front() : nullptr;
}

/// Whether F's access stays inside its buffer for the threads below the sizes
/// that the grid is made from.
static bool sizesFitBuffer(const AccessFault &F, Queries &Ask) {
  if (F.Shown != AccessFault::Evidence::PastEnd)
    return true;
  TermPool &Terms = Ask.Terms;
  const KernelRun &Run = *F.In.Site->Run;
  SmallVector<Term> Conditions = Ask.withinShape(Run);
  llvm::append_range(Conditions, conditionsOf(F.At->When));
  for (const RoundedAxis &R : roundedAxes(Terms, *F.In.Site, *F.Setting))
    Conditions.push_back(Terms.negate(isSurplus(Terms, Run, *F.Setting, R)));
  Conditions.push_back(
      Terms.less(F.At->Memory->Size, Terms.plus(F.At->Offset, F.At->Bytes)));
  return Ask.Solver.refute(
      Conditions, withoutSymbols(F.Witness, Run, *F.At, mark::Iteration));
}

std::optional<GuardFix> guardFor(const AccessFault &F, Analysis &Unit) {
  const Launch &L = *F.In.Site;
  const SourceManager &Sources = Unit.AST.getSourceManager();
  const auto *Body = dyn_cast<CompoundStmt>(L.Kernel->getBody());
  if (L.Assumed || !Body || L.Run->Truncated ||
      !L.Run->all<Barrier>().empty() || !sizesFitBuffer(F, Unit.queries()))
    return std::nullopt;

  SmallVector<std::string> Tests;
  const DeclStmt *Last = nullptr;
  // Only declarations come before the guard, so the variables are as they
  // began.
  for (const Stmt *S : Body->body()) {
    const auto *Declarations = dyn_cast<DeclStmt>(S);
    if (!Declarations)
      break;
    for (const Decl *D : Declarations->decls())
      for (const unsigned Axis : F.UnguardedAxes)
        if (const auto *V = dyn_cast<VarDecl>(D);
            V && isGlobalIndex(V, Axis, Unit.AST))
          if (const ParmVarDecl *Size =
                  sizeParameter(Unit.queries(), L.Kernel, Axis)) {
            Tests.push_back((V->getName() + " >= " + Size->getName()).str());
            Last = Declarations;
          }
  }
  if (Tests.size() != F.UnguardedAxes.size() || Last->getEndLoc().isMacroID())
    return std::nullopt;
  for (const Access *A : L.Run->all<Access>()) {
    const CallSite *Outermost = A->Within;
    while (Outermost->Parent && Outermost->Parent->Parent)
      Outermost = Outermost->Parent;
    const Stmt *InKernel = Outermost->Parent ? Outermost->Call : A->At;
    if (A->Offset->has(mark::Coordinate) &&
        Sources.isBeforeInTranslationUnit(InKernel->getBeginLoc(),
                                          Last->getEndLoc()))
      return std::nullopt;
  }

  // The guard goes on a line of its own, after any comment that ends this one.
  const SourceLocation After = Last->getEndLoc().getLocWithOffset(1);
  const StringRef Rest =
      StringRef(Sources.getCharacterData(After)).take_until([](char C) {
        return C == '\n' || C == '\r';
      });
  const bool EndsLine = Rest.trim().empty() || Rest.trim().starts_with("//");
  const std::string Condition = llvm::join(Tests, " || "),
                    Guard = "if (" + Condition + ") return;";
  if (!EndsLine)
    return GuardFix{Condition, FixItHint::CreateInsertion(After, " " + Guard)};
  const StringRef Indent =
      Lexer::getIndentationForLine(Last->getBeginLoc(), Sources);
  return GuardFix{
      Condition,
      FixItHint::CreateInsertion(
          After.getLocWithOffset(Rest.size()),
          ((*Rest.end() == '\r' ? "\r\n" : "\n") + Indent + Guard).str())};
}

} // namespace cudalint
