//===- GridFix.cpp - Finds the division in a grid, and rounds it up -------===//

#include "Checks/FixIts/GridFix.h"
#include "Checks/FixIts/LaunchSample.h"
#include "Checks/FixIts/Usage.h"
#include "Cuda/Recognizers.h"

using namespace clang;

namespace cudalint {

/// Whether Body names Variable just once, so that nothing else depends on it.
static bool isUsedOnce(const VarDecl *Variable, const Stmt *Body) {
  unsigned Uses = 0;
  forEachStatement(Body, [&](const Stmt *S) {
    const auto *Reference = dyn_cast<DeclRefExpr>(S);
    Uses += Reference && Reference->getDecl() == Variable;
    return true;
  });
  return Uses == 1;
}

/// The expression that E takes its value on Axis from, or null.
static const Expr *sourceOf(const Expr *E, unsigned Axis, const Stmt *Body) {
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(E)) {
    if (nameOf(Construct->getConstructor()->getParent()) != "dim3")
      return nullptr;
    const unsigned Index = Construct->getNumArgs() == 1 ? 0 : Axis;
    return Index < Construct->getNumArgs() ? Construct->getArg(Index) : nullptr;
  }
  if (const auto *Call = dyn_cast<CallExpr>(E)) {
    const FunctionDecl *Callee = Call->getDirectCallee();
    const bool IsCeil = Callee && Call->getNumArgs() == 1 &&
                        (nameOf(Callee) == "ceil" || nameOf(Callee) == "ceilf");
    return IsCeil ? Call->getArg(0) : nullptr;
  }
  const auto *Reference = dyn_cast<DeclRefExpr>(E);
  const auto *Variable =
      Reference ? dyn_cast<VarDecl>(Reference->getDecl()) : nullptr;
  return Variable && Variable->isLocalVarDecl() && isUsedOnce(Variable, Body)
             ? Variable->getInit()
             : nullptr;
}

const BinaryOperator *gridDivision(const Launch &L, unsigned Axis,
                                   const FunctionDecl *Function) {
  const auto *Call = dyn_cast<CUDAKernelCallExpr>(L.At);
  if (!Call || !Function || !Function->hasBody())
    return nullptr;
  const Expr *E = configurationOf(Call)[0];
  while (E) {
    E = E->IgnoreImplicit()->IgnoreParenCasts();
    if (const auto *Operator = dyn_cast<BinaryOperator>(E))
      return Operator->getOpcode() == BO_Div &&
                     Operator->getType()->isIntegerType()
                 ? Operator
                 : nullptr;
    E = sourceOf(E, Axis, Function->getBody());
  }
  return nullptr;
}

/// Whether A is behind a guard `i < Size` for the grid's Axis.
static bool isGuarded(const Access &A, unsigned Axis, Wide Size,
                      const LaunchSample &S) {
  return llvm::any_of(conjunctsOf(S.Terms, guardsOn(S.Terms, A.When)),
                      [&](Term Guard) {
                        return Guard->is(Op::Less) &&
                               follows(Guard->Ops[0], mark::BlockX << Axis) &&
                               S.Inputs.value(Guard->Ops[1]) == Size;
                      });
}

/// Whether A passes the end of its buffer in one more block on Axis.
static bool overrunsInNextBlock(const Access &A, unsigned Axis,
                                const LaunchSample &S) {
  const KernelRun &Run = *S.Site.Run;
  SmallVector<Term> Conditions = conditionsOf(A.When);
  Conditions.push_back(S.overruns(A));
  if (!Conditions.back())
    return false;
  TermPool::Replacements Next{{Run.BlockIndex[Axis], Run.Size.Grid[Axis]}};
  for (Term &Condition : Conditions)
    Condition = S.Terms.substitute(Condition, Next, mark::Block);
  return S.someThread(nullptr, Conditions);
}

/// Whether one more block would do the remaining items, and nothing else.
static bool takesOneMoreBlock(unsigned Axis, Wide Size, const LaunchSample &S) {
  return llvm::all_of(S.Site.Run->all<Access>(), [&](const Access *A) {
    const bool IsSeenByOthers = A->writes() && isGlobal(A->Memory->In);
    return (!IsSeenByOthers && !A->Offset->has(mark::BlockX << Axis)) ||
           (isGuarded(*A, Axis, Size, S) && !overrunsInNextBlock(*A, Axis, S));
  });
}

Fix roundUpFix(const BinaryOperator &Division, const Launch &L, unsigned Axis,
               Analysis &Unit) {
  if (!Unit.offersFixes())
    return {};
  const ASTContext &AST = Unit.AST;
  const CharSourceRange Dividend = fileRangeOf(Division.getLHS(), AST);
  const StringRef Divisor = textOf(fileRangeOf(Division.getRHS(), AST), AST);
  Usage &Uses = Usage::of(Unit);
  if (Division.getOperatorLoc().isMacroID() || Dividend.isInvalid() ||
      Divisor.empty() || Division.getRHS()->HasSideEffects(AST) ||
      !Uses.isAlwaysTraced(cast<CallExpr>(L.At)))
    return {};
  const QualType T = Division.getType();
  const Wide Largest = ScalarType{uint8_t(std::min(AST.getIntWidth(T), 64U)),
                                  T->isSignedIntegerType()}
                           .max();
  auto Suits = [&](const LaunchSample &S) {
    const auto Quotient = S.division(Axis);
    if (!Quotient || Quotient->first + Quotient->second > Largest)
      return false;
    // Another caller may see to the remainder itself.
    return Quotient->first % Quotient->second == 0 ||
           (placeKey(S.Site) == placeKey(L) &&
            Uses.isSameInEveryBuild(S.Site.Run->Kernel) &&
            takesOneMoreBlock(Axis, Quotient->first, S));
  };
  for (const Launch *Run : Uses.runsOf<Launch>(L.At))
    if (!holdsInEverySample(Unit, *Run, Suits))
      return {};
  return {FixItHint::CreateInsertion(Dividend.getBegin(), "("),
          FixItHint::CreateInsertion(Dividend.getEnd(),
                                     (" + " + Divisor + " - 1)").str())};
}

} // namespace cudalint
