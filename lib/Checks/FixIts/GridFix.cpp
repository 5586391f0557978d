//===- GridFix.cpp - Finds the division in a grid, and rounds it up -------===//

#include "Checks/FixIts/GridFix.h"
#include "Checks/FixIts/EditPoints.h"
#include "Cuda/Program.h"
#include "clang/Lex/Lexer.h"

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
  if (!Call || !Call->getConfig() || !Function || !Function->hasBody())
    return nullptr;
  const Expr *E = Call->getConfig()->getArg(0);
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

SmallVector<FixItHint, 2> roundUpFix(const BinaryOperator &Division,
                                     const ASTContext &AST) {
  const CharSourceRange Dividend = fileRangeOf(Division.getLHS(), AST);
  const std::string Divisor = sourceText(Division.getRHS(), AST);
  if (Division.getOperatorLoc().isMacroID() || Dividend.isInvalid() ||
      Divisor.empty() || Division.getRHS()->HasSideEffects(AST))
    return {};
  return {
      FixItHint::CreateInsertion(Dividend.getBegin(), "("),
      FixItHint::CreateInsertion(Dividend.getEnd(), " + " + Divisor + " - 1)")};
}

} // namespace cudalint
