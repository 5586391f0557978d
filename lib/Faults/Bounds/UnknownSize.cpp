//===- UnknownSize.cpp - Missing guards, where buffers are unknown --------===//

#include "Faults/Bounds/AccessFaults.h"
#include "Faults/Core/MemoryUses.h"
#include "Faults/Judge/Judge.h"
#include "Faults/Launch/CeilDiv.h"
#include "llvm/ADT/SetOperations.h"

namespace cudalint {

namespace {

class SurplusSearch {
public:
  SurplusSearch(Queries &Ask, const Launch &L, const Scenario &S,
                const Access &A, const RoundedAxis &R)
      : Ask(Ask), Terms(Ask.Terms), L(L), Run(*L.Run), S(S), A(A), R(R),
        Block(Run.BlockIndex[R.Axis]), Thread(Run.ThreadIndex[R.Axis]) {}

  /// A thread without an item whose index is beyond that of every other.
  Answer idleThread() {
    Term Idle = isSurplus(Terms, Run, S, R);
    const std::optional<Scenario> Fixed = enter(Idle);
    if (!Fixed || !A.Offset->has(Thread->Marks))
      return {};
    const Wide Last = S.Grid[R.Axis] - 1;
    Wide Needed = INT64_MIN;
    for (Term Busy : {Terms.between(Block, 0, Last - 1),
                      Terms.both(Terms.is(Block, Last),
                                 Terms.between(Thread, 0, R.FirstIdle - 1))})
      if (const Interval Reach = reach(*Fixed, Busy, /*Guarded=*/false);
          !Reach.isEmpty())
        Needed = std::max(Needed, Reach.Hi);
    auto Passes = [&](Wide Offset) {
      return find(*Fixed, Terms.both(Idle, Terms.less(Terms.constant(Offset),
                                                      A.Offset)));
    };
    if (Answer Found = Needed < INT64_MAX ? Passes(Needed) : Answer())
      return Found;
    // Ranges lose an index that is taken apart and put together again.
    Answer Found = isTakenApart(A.Offset) ? Passes(0) : Answer();
    const std::optional<Wide> Offset = Found.Witness.value(A.Offset);
    if (!Found || !Offset || overflows(A.Offset, Found.Witness))
      return {};
    llvm::SmallVector<Term> Rivals = pathOfAnyThread(/*Guarded=*/false);
    Rivals.append(
        {Terms.negate(Idle), Terms.atMost(Terms.constant(*Offset), A.Offset)});
    return Ask.Solver.refute(Rivals, Fixed->FixedInputs) ? Found : Answer();
  }

  /// Where each block fills a chunk of its own: an access to the part of the
  /// last chunk that has no items.
  Answer emptyPartOfChunk() {
    const Wide Last = S.Grid[R.Axis] - 1;
    std::optional<Scenario> Fixed =
        Last > 0 ? enter(Terms.is(Block, Last)) : std::nullopt;
    if (!Fixed)
      return {};
    for (Term Other : Run.BlockIndex)
      if (Other != Block)
        Fixed->FixedInputs.set(Other, 0);
    const Interval First = reach(*Fixed, Terms.is(Block, 0), true),
                   Second = reach(*Fixed, Terms.is(Block, 1), true);
    const Wide Chunk = Second.Lo - First.Lo;
    if (First.isEmpty() || Second.isEmpty() || First.Hi >= Second.Lo ||
        Chunk % R.PerBlock || Chunk > INT32_MAX)
      return {};
    return find(
        *Fixed,
        Terms.atMost(Terms.constant(First.Lo + Chunk / R.PerBlock * R.Items),
                     A.Offset));
  }

private:
  Answer find(const Scenario &Within, Term Condition) {
    llvm::SmallVector<Term> Conditions = conditionsOf(A.When);
    Conditions.push_back(Condition);
    return Ask.findThread(L, Within, Conditions);
  }

  /// The scenario with the kernel's own inputs fixed too, if a thread for which
  /// Condition holds gets to the access past no guard.
  std::optional<Scenario> enter(Term Condition) {
    const Answer Found = find(
        S, Terms.both(Condition, Terms.atMost(Terms.constant(0), A.Offset)));
    if (!Found || hasWorkingGuard(Terms, Run, A, R.Axis, Found.Witness))
      return std::nullopt;
    Scenario Fixed = S;
    Fixed.FixedInputs = withoutSymbols(Found.Witness, Run, A, mark::Iteration);
    for (Term Input : symbolsOf(A.Offset, mark::Input))
      if (!Fixed.FixedInputs.isSet(Input))
        Fixed.FixedInputs.set(Input,
                              std::clamp(S.Prefer.Input(Input),
                                         Input->Info->Min, Input->Info->Max));
    return Fixed;
  }

  bool isTakenApart(Term Offset) const {
    bool Found = false;
    walk(Offset, Block->Marks, [&](Term T) {
      return !(Found |= T->is(Op::Rem) || T->is(Op::BitAnd));
    });
    return Found;
  }

  /// A thread may leave its own item to another, so unless Guarded the
  /// conditions on this axis are left out.
  llvm::SmallVector<Term> pathOfAnyThread(bool Guarded) {
    llvm::SmallVector<Term> Conditions = Ask.withinShape(Run);
    for (Term Condition : conjunctsOf(Terms, conditionsOf(A.When)))
      if (Guarded || !Condition->has(mark::axis(R.Axis)) ||
          Condition->has(mark::Iteration))
        Conditions.push_back(Condition);
    return Conditions;
  }

  /// The offsets of the threads in Which.
  Interval reach(const Scenario &Within, Term Which, bool Guarded) {
    llvm::SmallVector<Term> Conditions = pathOfAnyThread(Guarded);
    Conditions.push_back(Which);
    return Ask.Solver.bounds(A.Offset, Conditions, Within.FixedInputs);
  }

  Queries &Ask;
  TermPool &Terms;
  const Launch &L;
  const KernelRun &Run;
  const Scenario &S;
  const Access &A;
  const RoundedAxis &R;
  Term Block, Thread;
};

} // namespace

std::optional<AccessFault> findSurplusAccess(Queries &Ask, Followed F,
                                             const Scenario &S,
                                             const Access &A) {
  const Launch &L = *F.Site;
  std::optional<AccessFault> Fault;
  if (!isGlobal(A.Memory->In))
    return Fault;
  for (const RoundedAxis &R : roundedAxes(Ask.Terms, L, S)) {
    if (!A.Offset->has(mark::BlockX << R.Axis))
      continue;
    SurplusSearch Look(Ask, L, S, A, R);
    Answer Found = Look.idleThread();

    const bool HasItem = !Found;
    if (!Found && !Fault && R.PerBlock != S.Block[R.Axis])
      Found = Look.emptyPartOfChunk();
    if (!Found)
      continue;
    Counterexample C{Obligation::Kind::Surplus, Found.Witness, &L, &S};
    C.Touch = &A;
    C.Axis = R.Axis;
    C.HasItem = HasItem;
    const Decision Level = decide(Ask, C);
    if (Level.isRemote() || (Fault && Fault->Level < Level))
      continue;
    if (!Fault || Level < Fault->Level) {
      Fault = {F,     &A, AccessFault::Evidence::BeyondNeeded,
               Level, &S, std::move(Found.Witness)};
      Fault->Inputs = liveInputs(R.Size, Fault->Witness);
    }
    Fault->UnguardedAxes.push_back(R.Axis);
  }
  return Fault;
}

} // namespace cudalint
