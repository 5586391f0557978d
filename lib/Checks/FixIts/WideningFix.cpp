//===- WideningFix.cpp - Makes an operation compute in 64 bits ------------===//

#include "Checks/FixIts/WideningFix.h"
#include "Checks/FixIts/EditPoints.h"
#include "Cuda/Program.h"
#include "clang/AST/ParentMap.h"

using namespace clang;

namespace cudalint {

static bool isArithmetic(const BinaryOperator *Operator) {
  return Operator && Operator->getType()->isIntegerType() &&
         (Operator->isAdditiveOp() || Operator->isMultiplicativeOp() ||
          Operator->getOpcode() == BO_Shl);
}

static bool isWide(QualType T, const ASTContext &AST) {
  return T->isIntegerType() && AST.getTypeSize(T) == 64;
}

/// Whether E may be a negative number in an unsigned type, which is right only
/// as long as the sum around it wraps too:
///   unsigned left = col - 1;
///   image[row * width + left]
static bool mayBeWrapped(const Expr *E, unsigned Depth = 4) {
  E = E->IgnoreParenImpCasts();
  if (!E->getType()->isUnsignedIntegerType())
    return false;
  const auto *Name = dyn_cast<DeclRefExpr>(E);
  const auto *Variable = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
  bool Found = false;
  forEachStatement(Variable ? Variable->getInit() : E, [&](const Stmt *S) {
    const auto *Binary = dyn_cast<BinaryOperator>(S);
    const auto *Unary = dyn_cast<UnaryOperator>(S);
    Found =
        Found || (Binary && Binary->getOpcode() == BO_Sub) ||
        (Unary && llvm::is_contained({UO_Minus, UO_Not}, Unary->getOpcode())) ||
        (isa<DeclRefExpr>(S) && Depth &&
         mayBeWrapped(cast<Expr>(S), Depth - 1));
    return !Found;
  });
  return Found;
}

/// Whether Operator means the same in 64 bits, wherever it does not overflow.
static bool canBeWide(const BinaryOperator &Operator, const Stmt *Widened,
                      const ASTContext &AST) {
  const Expr *Left = Operator.getLHS(), *Right = Operator.getRHS();
  if (isWide(Operator.getType(), AST) ||
      Operator.getType()->isSignedIntegerType())
    return true;
  // A hash wraps on purpose before it is reduced.
  return Operator.getOpcode() != BO_Rem &&
         !mayBeWrapped(Widened == Left ? Right : Left);
}

/// Whether User takes any 64-bit integer as it took Value. The type of a result
/// changes from `long` to `long long`, which overloads and `auto` would notice.
static bool takesWide(const Stmt *User, const Expr *Value,
                      const ASTContext &AST) {
  const auto *Operator = dyn_cast<BinaryOperator>(User);
  if (isa<ArraySubscriptExpr>(User) ||
      (Operator && Operator->getType()->isPointerType()))
    return true;
  if (const auto *Cast = dyn_cast<ExplicitCastExpr>(User))
    return isWide(Cast->getType(), AST);
  if (!isWide(Value->getType(), AST))
    return false;
  if (const auto *Declarations = dyn_cast<DeclStmt>(User))
    return llvm::any_of(Declarations->decls(), [&](const Decl *D) {
      const auto *Variable = dyn_cast<VarDecl>(D);
      return Variable && Variable->getInit() == Value &&
             !Variable->getType()->getContainedAutoType();
    });
  if (const auto *Call = dyn_cast<CallExpr>(User)) {
    const FunctionDecl *Callee = Call->getDirectCallee();
    return Callee && (returnsStatus(Callee) ||
                      (Callee->isExternC() && !Callee->isVariadic()));
  }
  if (const auto *Construction = dyn_cast<CXXConstructExpr>(User))
    return !Construction->isListInitialization() &&
           isLibrary(Construction->getConstructor()) &&
           !Construction->getConstructor()->getPrimaryTemplate();
  if (Operator)
    return Operator->isComparisonOp() ||
           (Operator->isAssignmentOp() && isWide(Operator->getType(), AST));
  return isa<CXXNewExpr, ReturnStmt>(User);
}

static bool staysWide(const Expr *Value, const FunctionDecl *Function,
                      const ASTContext &AST) {
  const ParentMap Parents(Function->getBody());
  const Expr *Outermost = Value;
  while (const Stmt *User = Parents.getParent(Value)) {
    const auto *Operator = dyn_cast<BinaryOperator>(User);
    const auto *Cast = dyn_cast<ImplicitCastExpr>(User);
    if (isArithmetic(Operator)) {
      if (!canBeWide(*Operator, Value, AST))
        return false;
      Outermost = Operator;
    } else if (!isa<ParenExpr>(User) &&
               !(Cast && Cast->getCastKind() == CK_IntegralCast)) {
      return takesWide(User, Value, AST) &&
             !hasDependentType(Outermost, Function) &&
             !(isa<ReturnStmt>(User) &&
               Function->getReturnType()->getContainedAutoType());
    }
    Value = cast<Expr>(User);
  }
  return false;
}

SmallVector<FixItHint, 2> wideningFix(const Stmt *Operation,
                                      const FunctionDecl *Function,
                                      const ASTContext &AST) {
  const auto *Operator = dyn_cast<BinaryOperator>(Operation);
  if (!isArithmetic(Operator) || Operator->getOperatorLoc().isMacroID() ||
      !Function || !Function->hasBody() || !staysWide(Operator, Function, AST))
    return {};
  const Expr *First = Operator;
  while (isArithmetic(Operator) && !Operator->getOperatorLoc().isMacroID()) {
    if (!canBeWide(*Operator, Operator->getLHS(), AST))
      return {};
    First = Operator->getLHS()->IgnoreImpCasts();
    Operator = dyn_cast<BinaryOperator>(First);
  }
  const CharSourceRange Range = fileRangeOf(First, AST);
  if (Range.isInvalid() || mayBeWrapped(First))
    return {};
  if (isa<ParenExpr>(First) && !First->getBeginLoc().isMacroID())
    return {
        FixItHint::CreateInsertion(Range.getBegin(), "static_cast<long long>")};
  return {
      FixItHint::CreateInsertion(Range.getBegin(), "static_cast<long long>("),
      FixItHint::CreateInsertion(Range.getEnd(), ")")};
}

} // namespace cudalint
