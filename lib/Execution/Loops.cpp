//===- Loops.cpp - Runs loops: short ones turn by turn --------------------===//

#include "Execution/Interpreter.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudalint {

Term Interpreter::loopCondition(const LoopShape &Shape) {
  if (!Shape.Condition)
    return Terms.boolean(true);
  const Lifetime FullExpression(*this);
  return condition(Shape.Condition);
}

/// Runs one iteration, and returns the loop's condition in it. The path on
/// which the condition fails goes to Done.
Term Interpreter::runIteration(const LoopShape &Shape, const JumpTarget &Done,
                               const JumpTarget &Break) {
  const Lifetime Iteration(*this);
  Term Condition = nullptr;
  auto Test = [&] {
    run(Shape.ConditionVariable);
    Condition = loopCondition(Shape);
    if (Now.Live)
      branch(Condition, [] {}, [&] { jump(Done); });
  };
  if (!Shape.TestsLast)
    Test();
  const JumpTarget Continue{Cleanups.size()};
  if (Shape.Label) {
    // The goto continues the loop, and to get past it breaks it.
    run(Shape.Body);
    jump(Break);
    arrive(Shape.Label);
    return Terms.boolean(true);
  }
  runToExit(Continue, [&] {
    const llvm::SaveAndRestore Breaks(Top->Break, &Break);
    const llvm::SaveAndRestore Continues(Top->Continue, &Continue);
    const Lifetime Body(*this);
    run(Shape.ElementVariable);
    run(Shape.Body);
  });
  run(Shape.Increment);
  if (Shape.TestsLast)
    Test();
  return Condition;
}

bool Interpreter::testsOpaqueData(const LoopShape &Shape) {
  const llvm::SaveAndRestore Saved(Now);
  const Lifetime FullExpression(*this);
  return eval(Shape.Condition)->has(mark::PartlyOpaque);
}

namespace {

/// The most iterations that run one by one: of a loop, and of a nest of loops.
struct Unrolling {
  unsigned Own, Nested;
};

} // namespace

/// A kernel's events are paired with each other, so it gets few.
static constexpr Unrolling InKernel{4, 16}, OnHost{16, 256};
/// For a loop that launches or counts, of which a summary loses more.
static constexpr Unrolling Telling{8, 32};
/// A 32-bit value is halved or doubled this often at most.
static constexpr unsigned Halvings = 33;

/// Counts the iterations by running only the condition and the updates it
/// tests.
unsigned Interpreter::iterationsToUnroll(const LoopShape &Shape,
                                         const Work &Does) {
  if (Shape.TestsLast && Shape.Condition &&
      !Shape.Condition->isValueDependent())
    if (Term Fixed = Shape.Tested.empty() ? folded(Shape.Condition) : nullptr;
        Fixed && Fixed->isFalse())
      return 1;
  const auto Updates =
      llvm::filter_to_vector(Shape.Updates, [&](const LoopShape::Update &U) {
        return Shape.Tested.contains(U.Variable);
      });
  if (Updates.empty() || Shape.ConditionVariable || isOverBudget())
    return 0;
  // A summary loses nothing on the device, except what a counter counts.
  const bool Counts =
      onDevice() && llvm::any_of(Shape.Changed, [&](const VarDecl *V) {
        const bool IsOuter =
            Top->Variables.contains(V) && !Shape.Tested.contains(V);
        return IsOuter && V->getType()->isIntegerType() &&
               load(addressOf(V), slotOf(V->getType()))->isConstant();
      });
  Unrolling Limit = onDevice() ? InKernel : OnHost;
  if (Counts || Does.Launches)
    Limit = Telling;
  if (Shape.IsGeometric)
    Limit = {Halvings, onDevice() ? OnHost.Nested : Limit.Nested};
  const unsigned Most = std::min(Limit.Own, Limit.Nested / Repeats);

  const llvm::SaveAndRestore Saved(Now);
  const llvm::SaveAndRestore<Timeline *> Silent(Log, nullptr);
  const llvm::SaveAndRestore NoEnds(Ended);
  for (const VarDecl *V : Shape.Changed)
    if (Shape.Tested.contains(V) &&
        llvm::none_of(Updates, [&](const LoopShape::Update &U) {
          return U.Variable == V;
        }))
      forgetObject(addressOf(V), V->getType().getNonReferenceType());
  bool IsFixed = true;
  for (unsigned Iterations = 0; Iterations <= Most && Now.Live; ++Iterations) {
    if (Iterations || !Shape.TestsLast) {
      // On the host each test of lost data is a free choice, which would let
      // the next power of two be as large as any.
      if (!Iterations && Shape.IsGeometric && !onDevice() &&
          testsOpaqueData(Shape))
        return 0;
      Term Condition = loopCondition(Shape);
      if (Condition->isFalse())
        return Iterations;
      if (Condition->has(mark::Opaque))
        return 0;
      IsFixed &= Condition->isTrue();
    }
    for (const LoopShape::Update &U : Updates)
      if (!U.InCondition)
        run(U.Whole);
  }
  // Ten halvings take any block down to one thread; 31 doublings pass any size.
  return Shape.IsGeometric && !IsFixed ? std::min(Most, onDevice()   ? 10U
                                                        : Does.any() ? 4U
                                                                     : 31U)
                                       : 0;
}

/// Error paths are not run, so a loop that tries again on an error seems to end
/// in its first iteration, whose events begin at First.
static void markRetried(Timeline &Line, size_t First) {
  bool IsTested = false;
  for (size_t I = Line.Events.size(); I-- > First;) {
    IsTested |= Line.at<StatusUse>(I) != nullptr;
    if (const auto *L = Line.at<Launch>(I))
      const_cast<Launch *>(L)->IsRetried = IsTested;
  }
}

void Interpreter::runLoop(const Stmt *S) {
  auto Known = Shapes.find(S);
  if (Known == Shapes.end())
    Known = Shapes.emplace(S, shapeOf(S)).first;
  runLoop(Known->second);
}

void Interpreter::runLoop(const LoopShape &Shape) {
  const Lifetime Scope(*this);
  for (const Stmt *Setup : Shape.Setup)
    run(Setup);
  if (!Now.Live)
    return;

  const Work Does = Code.workOf(Shape.Label ? Shape.Body : Shape.Loop);
  const bool InStep = onDevice() && Does.HasBarrier;
  unsigned Iterations = iterationsToUnroll(Shape, Does);
  // One iteration before the general one shows what an iteration leaves to the
  // next.
  constexpr unsigned MaxRepeatsForFirstIteration = 16;
  if (!Iterations && (InStep || (!onDevice() && Does.any())) &&
      Repeats <= MaxRepeatsForFirstIteration && !isOverBudget())
    Iterations = 1;
  // `do warps = divUp(n, ++rounds); while (warps > 8);` has no induction that a
  // summary could use, and seldom runs long.
  const bool Searches = !Iterations && !onDevice() && Shape.IsSearch &&
                        !Does.any() && Repeats <= OnHost.Own;
  if (Searches)
    Iterations = OnHost.Own;

  const JumpTarget Exit{Cleanups.size()};
  runToExit(Exit, [&] {
    const bool Once =
        Iterations == 1 && Shape.TestsLast && Shape.Tested.empty();
    const llvm::SaveAndRestore Repeated(
        Repeats, Repeats * (Once              ? 1
                            : Iterations == 1 ? 2
                                              : std::max(Iterations, 1U)));
    const size_t Before = Log ? Log->Events.size() : 0;
    for (unsigned I = 0;
         I < Iterations && Now.Live && (I == 0 || !isOverBudget()); ++I) {
      Term Test = runIteration(Shape, Exit, Exit);
      if (I == 0 && !Now.Live && Log && !Shape.TestsLast && !Shape.Label &&
          !Shape.Updates.empty())
        markRetried(*Log, Before);
      if (Searches && (!Test || Test->has(mark::Choice)))
        break;
    }
    if (Now.Live)
      summarize(Shape, InStep);
  });
}

size_t Interpreter::runGotoLoop(ArrayRef<Stmt *> Rest) {
  auto Known = Shapes.find(Rest.front());
  if (Known == Shapes.end())
    Known = Shapes.emplace(Rest.front(), shapeOfGotoLoop(Rest, AST)).first;
  const LoopShape &Shape = Known->second;
  if (!Shape.Body)
    return 0;
  arrive(Shape.Label);
  runLoop(Shape);
  return cast<CompoundStmt>(Shape.Body)->size();
}

} // namespace cudalint
