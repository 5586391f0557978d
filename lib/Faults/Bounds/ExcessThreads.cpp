//===- ExcessThreads.cpp - The threads that a rounded-up grid has too many ===//

#include "Faults/Bounds/ExcessThreads.h"
#include "Faults/Launch/CeilDiv.h"

namespace cudalint {

llvm::SmallVector<RoundedAxis, 2> roundedAxes(TermPool &Terms, const Launch &L,
                                              const Scenario &S) {
  llvm::SmallVector<RoundedAxis, 2> Axes;
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    const std::optional<Quotient> Q =
        asRoundedUp(Terms, L.Size.Grid[Axis], S.FixedInputs);
    if (!Q || !S.Grid[Axis] || !S.Block[Axis])
      continue;
    const Wide Items = S.FixedInputs.value(Q->Size).value_or(0),
               PerBlock = S.FixedInputs.value(Q->Divisor).value_or(0);
    const Wide Rest = Items - (S.Grid[Axis] - 1) * PerBlock;
    if (Items <= 0 || Rest < 0 || Rest >= PerBlock)
      continue;
    // With several threads to an item, an item's threads lie side by side.
    const Wide ThreadsPerItem = (S.Block[Axis] + PerBlock - 1) / PerBlock;
    Axes.push_back(
        {Axis, Q->Size, Items, PerBlock, Rest, Rest * ThreadsPerItem});
  }
  return Axes;
}

Term isSurplus(TermPool &Terms, const KernelRun &Run, const Scenario &S,
               const RoundedAxis &R) {
  return Terms.both(
      Terms.is(Run.BlockIndex[R.Axis], S.Grid[R.Axis] - 1),
      Terms.between(Run.ThreadIndex[R.Axis], R.FirstIdle, UINT32_MAX));
}

/// Whether Condition compares a place that moves with the thread and the turn
/// with a bound that does not, as a stride loop's does.
static bool limitsStride(Term Condition, uint32_t Coordinates) {
  Term Atom = Condition->is(Op::Not) ? Condition->Ops[0] : Condition;
  if (!Atom->is(Op::Less))
    return false;
  Term Moving = Atom->Ops[!Atom->Ops[0]->has(Coordinates)];
  return Atom->Ops[0]->has(Coordinates) != Atom->Ops[1]->has(Coordinates) &&
         Moving->has(mark::Iteration);
}

bool growsWith(Term Condition, uint32_t Coordinates) {
  bool Found = false;
  walk(Condition, Coordinates, [&](Term T) {
    Found |= T->is(Op::Symbol) || T->is(Op::Opaque);
    return !Found && !T->is(Op::Rem);
  });
  return Found;
}

bool hasWorkingGuard(TermPool &Terms, const KernelRun &Run, const Access &A,
                     unsigned Axis, const Valuation &Witness) {
  const bool ByBlock = A.Offset->has(mark::BlockX << Axis);
  Term Outer = (ByBlock ? Run.BlockIndex : Run.ThreadIndex)[Axis];
  Valuation Beyond = Witness;
  Beyond.set(Outer, Witness.range(Outer->Info->Bound).Hi);
  return llvm::any_of(guardsOn(Terms, A.When), [&](Term Condition) {
    return growsWith(Condition, Outer->Marks) &&
           (!Beyond.holds(Condition) || limitsStride(Condition, Outer->Marks));
  });
}

bool picksLanes(Path P) {
  return llvm::any_of(conditionsOf(P), [](Term T) {
    return T->has(mark::Thread) && !T->has(mark::Block);
  });
}

Valuation withoutSymbols(const Valuation &V, const KernelRun &Run,
                         const Access &A, uint32_t Marks) {
  Valuation Rest = V;
  for (Term Index : llvm::concat<const Term>(Run.ThreadIndex, Run.BlockIndex))
    Rest.unset(Index);
  // The host's turns stay: only those on the kernel's own path are its own.
  for (Path P = A.When; P && (Marks & mark::Iteration); P = P->Parent)
    if (P->Iteration)
      Rest.unset(P->Iteration);
  return Rest;
}

} // namespace cudalint
