//===- LoopShape.cpp - What a loop changes, read from its syntax ----------===//

#include "Execution/LoopShape.h"
#include "Cuda/Program.h"
#include "Cuda/Recognizers.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace clang;

namespace cudalint {

namespace {

const VarDecl *variableIn(const Expr *E) {
  const auto *Reference = dyn_cast<DeclRefExpr>(E->IgnoreParenImpCasts());
  return Reference ? dyn_cast<VarDecl>(Reference->getDecl()) : nullptr;
}

/// The scalar that E is, or the array that it is an element of.
const VarDecl *rootOf(const Expr *E) {
  E = E->IgnoreParenImpCasts();
  while (const auto *Element = dyn_cast<ArraySubscriptExpr>(E)) {
    E = Element->getBase()->IgnoreParenImpCasts();
    if (!E->getType()->isArrayType())
      return nullptr;
  }
  const VarDecl *Variable = variableIn(E);
  return Variable && !Variable->getType()->isRecordType() ? Variable : nullptr;
}

class Scanner {
public:
  explicit Scanner(LoopShape &Shape) : Shape(Shape) {}

  /// Finds the changes in Code; those that run in every iteration are updates.
  void scan(const Stmt *Code, bool Always, bool InCondition = false) {
    SmallVector<std::pair<const Stmt *, bool>> Work{{Code, Always}};
    while (!Work.empty()) {
      auto [S, Sure] = Work.pop_back_val();
      if (!S)
        continue;
      Continued |=
          isa<ContinueStmt, LabelStmt>(S) ||
          (isa<GotoStmt>(S) && cast<GotoStmt>(S)->getLabel() == Shape.Label);
      if (const auto *E = dyn_cast<Expr>(S))
        classify(E, Sure && !Continued, InCondition);
      const auto *Binary = dyn_cast<BinaryOperator>(S);
      const bool Straight =
          isa<CompoundStmt, DeclStmt>(S) ||
          (isa<Expr>(S) && !isa<AbstractConditionalOperator, LambdaExpr>(S) &&
           !(Binary && Binary->isLogicalOp()));
      const auto *If = dyn_cast<IfStmt>(S);
      const size_t First = Work.size();
      for (const Stmt *Child : S->children())
        Work.push_back(
            {Child, Sure && (Straight || (If && Child == If->getCond()))});
      std::reverse(Work.begin() + First, Work.end());
    }
    Continued = false;
  }

  void finish() {
    llvm::erase_if(Shape.Updates, [&](const LoopShape::Update &U) {
      return Irregular.contains(U.Variable);
    });
    for (const LoopShape::Update &U : Shape.Updates)
      Shape.IsGeometric |=
          Scaled.contains(U.Variable) && Shape.Tested.contains(U.Variable);
  }

private:
  void change(const Expr *Place, LoopShape::Update U, bool Always) {
    const VarDecl *Root = rootOf(Place);
    if (!Root)
      return;
    Shape.Changed.insert(Root);
    U.Variable = Root;
    if (Always && variableIn(Place))
      Shape.Updates.push_back(U);
    else
      Irregular.insert(Root);
  }

  void classifyAssignment(const BinaryOperator *E, bool Always,
                          bool InCondition) {
    BinaryOperatorKind Kind = E->getOpcode();
    const VarDecl *Variable = variableIn(E->getLHS());
    const Expr *Step = E->getRHS();
    if (E->isCompoundAssignmentOp()) {
      Kind = BinaryOperator::getOpForCompoundAssignment(Kind);
    } else if (const auto *Value =
                   dyn_cast<BinaryOperator>(Step->IgnoreParenImpCasts())) {
      Kind = Value->getOpcode();
      if (variableIn(Value->getLHS()) == Variable)
        Step = Value->getRHS();
      else if (Kind == BO_Add && variableIn(Value->getRHS()) == Variable)
        Step = Value->getLHS();
      else if (Value->isAdditiveOp())
        Kind = BO_Assign;
    }
    const bool Scales =
        llvm::is_contained({BO_Mul, BO_Div, BO_Shl, BO_Shr}, Kind);
    if (Scales)
      Scaled.insert(Variable);
    const bool IsOfItself = E->isCompoundAssignmentOp() || Step != E->getRHS();
    change(E->getLHS(),
           {nullptr, E,
            Kind == BO_Add   ? 1
            : Kind == BO_Sub ? -1
                             : 0,
            Step, InCondition,
            Scales && IsOfItself ? std::optional(Kind) : std::nullopt},
           Always);
  }

  void classify(const Expr *E, bool Always, bool InCondition) {
    if (const auto *Binary = dyn_cast<BinaryOperator>(E);
        Binary && Binary->isAssignmentOp())
      return classifyAssignment(Binary, Always, InCondition);
    if (const auto *Unary = dyn_cast<UnaryOperator>(E)) {
      if (Unary->isIncrementDecrementOp())
        change(
            Unary->getSubExpr(),
            {nullptr, E, Unary->isIncrementOp() ? 1 : -1, nullptr, InCondition},
            Always);
      return;
    }
    // An iterator's increment tells how many iterations there are, like any
    // other.
    if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(E);
        Operator && Operator->getOperator() == OO_PlusPlus && Always)
      if (const VarDecl *Iterator = variableIn(Operator->getArg(0))) {
        const bool IsPointer = counterTypeOf(Iterator)->isPointerType();
        Shape.Updates.push_back({Iterator, E, IsPointer, nullptr, InCondition});
        if (IsPointer)
          Shape.Changed.insert(Iterator);
      }
  }

  LoopShape &Shape;
  llvm::SmallPtrSet<const VarDecl *, 8> Irregular, Scaled;
  bool Continued = false;
};

LoopShape partsOf(const Stmt *Loop) {
  LoopShape Shape;
  Shape.Loop = Loop;
  auto Take = [&](const auto *S) {
    Shape.Condition = S->getCond();
    Shape.Body = S->getBody();
  };
  if (const auto *For = dyn_cast<ForStmt>(Loop)) {
    Take(For);
    Shape.Setup = {For->getInit()};
    Shape.ConditionVariable = For->getConditionVariableDeclStmt();
    Shape.Increment = For->getInc();
  } else if (const auto *While = dyn_cast<WhileStmt>(Loop)) {
    Take(While);
    Shape.ConditionVariable = While->getConditionVariableDeclStmt();
  } else if (const auto *Range = dyn_cast<CXXForRangeStmt>(Loop)) {
    Take(Range);
    Shape.Setup = {Range->getInit(), Range->getRangeStmt(),
                   Range->getBeginStmt(), Range->getEndStmt()};
    Shape.ElementVariable = Range->getLoopVarStmt();
    Shape.Increment = Range->getInc();
  } else {
    Take(cast<DoStmt>(Loop));
    Shape.TestsLast = true;
  }
  return Shape;
}

} // namespace

QualType counterTypeOf(const VarDecl *Variable) {
  const QualType T = Variable->getType().getNonReferenceType();
  const StringRef Class = nameOf(T->getAsCXXRecordDecl());
  return Variable->isImplicit() &&
                 (Class == "__normal_iterator" || Class == "__wrap_iter")
             ? elementOf(T)
             : T;
}

bool LoopShape::isInduction(const VarDecl *Variable) const {
  auto Own = llvm::make_filter_range(
      Updates, [&](const Update &U) { return U.Variable == Variable; });
  const QualType T = Variable->getType()->isReferenceType()
                         ? Variable->getType()
                         : counterTypeOf(Variable);
  return (T->isIntegerType() || T->isPointerType()) && !T->isBooleanType() &&
         !Own.empty() &&
         llvm::all_of(Own, [](const Update &U) { return U.Sign != 0; });
}

LoopShape shapeOf(const Stmt *Loop) {
  LoopShape Shape = partsOf(Loop);
  forEachStatement(Shape.Condition, [&](const Stmt *S) {
    if (const auto *Reference = dyn_cast<DeclRefExpr>(S))
      if (const VarDecl *Variable = variableIn(Reference))
        Shape.Tested.insert(Variable);
    return true;
  });
  Scanner Changes(Shape);
  Changes.scan(Shape.ConditionVariable, false);
  Changes.scan(Shape.Condition, true, /*InCondition=*/true);
  Changes.scan(Shape.Body, true);
  Changes.scan(Shape.Increment, true);
  Changes.finish();
  Shape.IsSearch = isa<WhileStmt, DoStmt>(Loop) &&
                   llvm::any_of(Shape.Tested, [&](const VarDecl *V) {
                     return Shape.Changed.contains(V);
                   });
  forEachStatement(Loop, [&](const Stmt *S) {
    const auto *Name = dyn_cast<DeclRefExpr>(S);
    if (Name && isa<VarDecl>(Name->getDecl()) &&
        !Name->getType()->isIntegerType())
      Shape.IsSearch = false;
    return Shape.IsSearch;
  });
  return Shape;
}

LoopShape shapeOfGotoLoop(ArrayRef<Stmt *> Rest, const ASTContext &AST) {
  LoopShape Shape;
  auto *Start = cast<LabelStmt>(Rest.front());
  Shape.Loop = Start;
  Shape.Label = Start->getDecl();
  size_t Length = 0;
  for (auto [Index, Child] : llvm::enumerate(Rest))
    forEachStatement(Child, [&, End = Index + 1](const Stmt *S) {
      if (isa<GotoStmt>(S) && cast<GotoStmt>(S)->getLabel() == Shape.Label)
        Length = End;
      return true;
    });
  if (!Length)
    return Shape;
  // What the loop declares lives to the end of the block.
  const bool Declares =
      isa<DeclStmt>(Start->getSubStmt()) ||
      llvm::any_of(Rest.take_front(Length), llvm::IsaPred<DeclStmt>);
  SmallVector<Stmt *> Body(Declares ? Rest : Rest.take_front(Length));
  Body.front() = Start->getSubStmt();
  Shape.Body = CompoundStmt::Create(AST, Body, {}, Start->getBeginLoc(),
                                    Body.back()->getEndLoc());
  Scanner Changes(Shape);
  Changes.scan(Shape.Body, true);
  Changes.finish();
  return Shape;
}

} // namespace cudalint
