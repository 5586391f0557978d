//===- WideningFix.cpp - Makes an operation compute in 64 bits ------------===//

#include "Checks/FixIts/WideningFix.h"
#include "Checks/FixIts/EditPoints.h"
#include "clang/AST/ParentMap.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace cudalint {

static bool isArithmetic(const BinaryOperator *Operator) {
  return Operator && Operator->getType()->isIntegerType() &&
         (Operator->isAdditiveOp() || Operator->isMultiplicativeOp() ||
          Operator->getOpcode() == BO_Shl);
}

static bool staysWide(const Stmt *Value, const ParentMap &Parents,
                      const ASTContext &AST) {
  while ((Value = Parents.getParentIgnoreParens(Value))) {
    const auto *Operator = dyn_cast<BinaryOperator>(Value);
    if (const auto *Cast = dyn_cast<ImplicitCastExpr>(Value)) {
      if (Cast->getCastKind() != CK_IntegralCast)
        return false;
      const Stmt *User = Parents.getParentIgnoreParens(Cast);
      // An argument of another type may pick another overload.
      if (const auto *Call = dyn_cast_or_null<CallExpr>(User))
        return AST.getTypeSize(Cast->getType()) == 64 &&
               Call->getDirectCallee() &&
               (Call->getDirectCallee()->isExternC() ||
                Call->getDirectCallee()->isTemplateInstantiation());
      if (!isArithmetic(dyn_cast_or_null<BinaryOperator>(User)) &&
          AST.getTypeSize(Cast->getType()) < 64)
        return false;
      if (AST.getTypeSize(Cast->getType()) == 64 &&
          !isArithmetic(dyn_cast_or_null<BinaryOperator>(User)))
        return true;
    } else if (!isArithmetic(Operator)) {
      return isa<ArraySubscriptExpr>(Value) ||
             (Operator && Operator->getType()->isPointerType());
    } else if (AST.getTypeSize(Operator->getType()) == 64 &&
               !isa_and_nonnull<CastExpr>(
                   Parents.getParentIgnoreParens(Value))) {
      return true;
    }
  }
  return false;
}

SmallVector<FixItHint, 2> wideningFix(const Stmt *Operation,
                                      const FunctionDecl *Function,
                                      const ASTContext &AST) {
  const auto *Operator = dyn_cast<BinaryOperator>(Operation);
  if (!isArithmetic(Operator) || Operator->getOperatorLoc().isMacroID() ||
      !Function || !Function->hasBody() ||
      !staysWide(Operator, ParentMap(Function->getBody()), AST))
    return {};
  const Expr *First = Operator;
  while (isArithmetic(Operator) && !Operator->getOperatorLoc().isMacroID()) {
    First = Operator->getLHS()->IgnoreImpCasts();
    Operator = dyn_cast<BinaryOperator>(First);
  }
  const CharSourceRange Range = fileRangeOf(First, AST);
  // In another instantiation the operand may be no integer at all.
  if (Range.isInvalid() ||
      (Function->isTemplateInstantiation() &&
       First->getType()->getAs<SubstTemplateTypeParmType>()))
    return {};
  if (isa<ParenExpr>(First) && !First->getBeginLoc().isMacroID())
    return {
        FixItHint::CreateInsertion(Range.getBegin(), "static_cast<long long>")};
  return {
      FixItHint::CreateInsertion(Range.getBegin(), "static_cast<long long>("),
      FixItHint::CreateInsertion(Range.getEnd(), ")")};
}

} // namespace cudalint
