//===- Statements.cpp - Runs statements, and the jumps between them -------===//

#include "Execution/Interpreter.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudalint {

void Interpreter::jump(const JumpTarget &To) {
  runCleanups(To.Depth);
  if (Now.Live)
    Top->Jumps.push_back({&To, take()});
}

void Interpreter::arrive(const void *At) {
  Steps += Top->Jumps.size() / 64;
  // Latest first: neighbouring paths then differ in their last condition only.
  for (size_t I = Top->Jumps.size(); I-- > 0;)
    if (Top->Jumps[I].To == At) {
      join(std::move(Top->Jumps[I].Arrives));
      Top->Jumps.erase(Top->Jumps.begin() + I);
    }
}

void Interpreter::runToExit(const JumpTarget &Exit,
                            llvm::function_ref<void()> Code) {
  const Path Start = Now.When;
  const unsigned EndedBefore = Ended;
  const size_t Waiting = Top->Jumps.size();
  const bool WasLive = Now.Live;
  Code();
  arrive(&Exit);
  if (WasLive && Now.Live && Ended == EndedBefore &&
      Top->Jumps.size() == Waiting)
    Now.When = Start;
}

void Interpreter::run(const Stmt *S) {
  if (!S)
    return;
  if (Nesting > bound::Nesting)
    return hitBound("nesting");
  const llvm::SaveAndRestore Deeper(Nesting, Nesting + 1);
  // A dead path comes to life again at a label that something jumps to.
  while (isa<LabelStmt, SwitchCase, AttributedStmt>(S)) {
    if (const auto *Label = dyn_cast<LabelStmt>(S)) {
      arrive(Label->getDecl());
    } else {
      arrive(S);
    }
    S = isa<SwitchCase>(S) ? cast<SwitchCase>(S)->getSubStmt()
                           : *S->child_begin();
  }
  if (const auto *Block = dyn_cast<CompoundStmt>(S)) {
    if (!Now.Live && Top->Jumps.empty())
      return;
    const Lifetime Scope(*this);
    for (ArrayRef<Stmt *> Rest(Block->body_begin(), Block->size());
         !Rest.empty();)
      if (const size_t Length =
              isa<LabelStmt>(Rest.front()) ? runGotoLoop(Rest) : 0)
        Rest = Rest.drop_front(Length);
      else
        run(Rest.consume_front());
  } else if (Now.Live) {
    runLive(S);
  }
}

void Interpreter::runLive(const Stmt *S) {
  ++Steps;
  if (const auto *E = dyn_cast<Expr>(S)) {
    const Lifetime FullExpression(*this);
    eval(E);
    return;
  }
  switch (S->getStmtClass()) {
  case Stmt::DeclStmtClass:
    for (const Decl *D : cast<DeclStmt>(S)->decls())
      if (const auto *V = dyn_cast<VarDecl>(D))
        declare(V, S);
    break;
  case Stmt::IfStmtClass:
    return runIf(cast<IfStmt>(S));
  case Stmt::SwitchStmtClass:
    return runSwitch(cast<SwitchStmt>(S));
  case Stmt::ForStmtClass:
  case Stmt::WhileStmtClass:
  case Stmt::DoStmtClass:
  case Stmt::CXXForRangeStmtClass:
    return runLoop(S);
  case Stmt::ReturnStmtClass:
    return runReturn(cast<ReturnStmt>(S));
  case Stmt::BreakStmtClass:
  case Stmt::ContinueStmtClass:
    if (const JumpTarget *To = isa<BreakStmt>(S) ? Top->Break : Top->Continue)
      jump(*To);
    break;
  case Stmt::GotoStmtClass:
    Top->Jumps.push_back({cast<GotoStmt>(S)->getLabel(), take()});
    break;
  case Stmt::CXXTryStmtClass:
    return run(cast<CXXTryStmt>(S)->getTryBlock());
  case Stmt::GCCAsmStmtClass:
    return runAssembly(cast<GCCAsmStmt>(S));
  case Stmt::NullStmtClass:
    break;
  default:
    unmodelled(S, "a statement of a rare kind");
  }
}

void Interpreter::runIf(const IfStmt *S) {
  const Lifetime Scope(*this);
  run(S->getInit());
  run(S->getConditionVariableDeclStmt());
  if (S->isConsteval())
    return run(S->isNegatedConsteval() ? S->getThen() : S->getElse());
  auto Arm = [&](const Stmt *Code) {
    const Lifetime Own(*this);
    run(Code);
  };
  Term Condition = S->isConstexpr() ? folded(S->getCond()) : nullptr;
  if (!Condition) {
    const Lifetime FullExpression(*this);
    Condition = condition(S->getCond());
  }
  branch(
      Terms.isNonZero(Condition), [&] { Arm(S->getThen()); },
      [&] { Arm(S->getElse()); });
}

void Interpreter::runSwitch(const SwitchStmt *S) {
  const Lifetime Scope(*this);
  run(S->getInit());
  run(S->getConditionVariableDeclStmt());
  Term Value = useStatus(eval(S->getCond()), S);
  if (!onDevice() && Value->has(mark::PartlyOpaque))
    Value = Terms.symbol(mark::Choice, Value->Ty);
  const JumpTarget Exit{Cleanups.size()};
  const llvm::SaveAndRestore Break(Top->Break, &Exit);
  runToExit(Exit, [&] {
    const State Start = take();
    auto Enter = [&](const void *At, Term Condition) {
      Steps += costOf(Start);
      Now = Start;
      assume(Condition);
      if (Now.Live)
        Top->Jumps.push_back({At, take()});
    };
    const void *Otherwise = &Exit;
    SmallVector<Term> NoCase;
    for (const SwitchCase *Label = S->getSwitchCaseList(); Label;
         Label = Label->getNextSwitchCase()) {
      const auto *Case = dyn_cast<CaseStmt>(Label);
      if (!Case) {
        Otherwise = static_cast<const Stmt *>(Label);
        continue;
      }
      Term First = folded(Case->getLHS()),
           Last = Case->getRHS() ? folded(Case->getRHS()) : First;
      if (!First || !Last)
        continue;
      Term Matches = First == Last
                         ? Terms.equal(Value, First)
                         : Terms.between(Value, First->value(), Last->value());
      NoCase.push_back(Terms.negate(Matches));
      Enter(static_cast<const Stmt *>(Label), Matches);
    }
    Enter(Otherwise, Terms.all(NoCase));
    run(S->getBody());
  });
}

void Interpreter::runReturn(const ReturnStmt *S) {
  const VarDecl *InPlace = S->getNRVOCandidate();
  if (const Expr *Value = S->getRetValue();
      Value && !(InPlace && InPlace->isNRVOVariable())) {
    const Lifetime FullExpression(*this);
    if (Top->Result)
      initialize(Top->Result, Top->Function->getReturnType(), Value);
    else
      eval(Value);
  }
  if (onDevice() && Top->Function == Kernel->Kernel)
    record(S, ThreadExit{{}, /*Traps=*/false});
  jump(Top->Return);
}

} // namespace cudalint
