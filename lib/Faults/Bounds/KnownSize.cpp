//===- KnownSize.cpp - Accesses outside a region of known size ------------===//

#include "Faults/Bounds/AccessFaults.h"
#include "Faults/Core/WholeSizes.h"
#include "Faults/Launch/CeilDiv.h"
#include "Faults/Overflow/ExactValue.h"
#include "llvm/ADT/SetOperations.h"

namespace cudalint {

namespace {

using Evidence = AccessFault::Evidence;

Answer leaveRegion(Queries &Ask, const Launch &L, const Scenario &S,
                   const Access &A, Evidence End) {
  TermPool &Terms = Ask.Terms;
  llvm::SmallVector<Term> Conditions = conditionsOf(A.When);
  Conditions.push_back(
      End == Evidence::PastEnd
          ? Terms.less(A.Memory->Size, Terms.plus(A.Offset, A.Bytes))
          : Terms.less(A.Offset, Terms.constant(0)));
  return Ask.findThread(L, S, Conditions);
}

class Judge {
public:
  Judge(Queries &Ask, AccessFault &F)
      : Ask(Ask), F(F), L(*F.In.Site), Run(*L.Run), A(*F.At), S(*F.Setting),
        V(F.Witness), Size(V.range(A.Memory->Size).Lo) {}

  /// Tells a missing guard from a wrong size and a wrong index.
  void findCause() {
    if (F.Shown != Evidence::PastEnd)
      return;
    const Wide Needed = reach(mark::Iteration).Hi + A.Bytes;
    for (const int64_t Factor :
         {A.Bytes, A.Bytes == 8 ? int64_t(2) : int64_t(1)})
      if (Factor > 1 && Needed == Size * Factor)
        F.TooSmallBy = Factor;
    const Interval Window = reach(0);
    const bool OnlyShifted = Window.Hi - Window.Lo + A.Bytes <= Size;
    Wide Threads = 1;
    for (unsigned Axis = 0; Axis < 3; ++Axis)
      Threads *= Wide(A.Offset->has(mark::BlockX << Axis) ? S.Grid[Axis] : 1) *
                 (A.Offset->has(mark::ThreadX << Axis) ? S.Block[Axis] : 1);
    const bool OnlyStride = Needed > 2 * Size && Threads * A.Bytes <= Size;
    const bool IsIdle =
        llvm::any_of(roundedAxes(Ask.Terms, L, S), [&](const RoundedAxis &R) {
          return V.holds(isSurplus(Ask.Terms, Run, S, R));
        });
    if (!isGlobal(A.Memory->In) || F.TooSmallBy || Size < A.Bytes ||
        ((OnlyShifted || OnlyStride) && !IsIdle))
      return;
    Valuation First = V;
    for (unsigned Axis = 0; Axis < 3; ++Axis)
      if (A.Offset->has(mark::axis(Axis)) &&
          (S.Grid[Axis] != 1 || S.Block[Axis] != 1) &&
          !hasWorkingGuard(Ask.Terms, Run, A, Axis, V)) {
        F.UnguardedAxes.push_back(Axis);
        First.set(Run.ThreadIndex[Axis], 0);
        First.set(Run.BlockIndex[Axis], 0);
      }
    if (First.range(A.Offset).Hi + A.Bytes > Size)
      F.UnguardedAxes.clear();
  }

  void findTier() {
    const InputSet OfSize = chosen(A.Memory->Size), OfOffset = chosen(A.Offset);
    InputSet OfGrid, OfGuards, OfLaneGuards, OfBlock;
    for (unsigned Axis = 0; Axis < 3; ++Axis) {
      if (A.Offset->has(mark::BlockX << Axis))
        OfGrid.set_union(chosen(L.Size.Grid[Axis]));
      if (A.Offset->has(mark::ThreadX << Axis))
        OfBlock.set_union(chosen(L.Size.Block[Axis]));
    }
    for (Term Condition : conjunctsOf(Ask.Terms, conditionsOf(A.When))) {
      if (!Condition->has(mark::Coordinate) || !A.Offset->has(mark::Coordinate))
        continue;
      OfGuards.set_union(chosen(Condition));
      if (!Condition->has(mark::Block | mark::Iteration))
        OfLaneGuards.set_union(chosen(Condition));
    }
    InputSet OfAccess = OfOffset;
    OfAccess.set_union(OfGrid);
    OfAccess.set_union(OfBlock);
    // A fixed array is taken to be large enough for any input that bears on it.
    const bool Independent =
        OfSize.empty() && OfAccess.empty() && OfLaneGuards.empty();
    OfAccess.set_union(OfGuards);
    F.Inputs = OfSize;
    F.Inputs.set_union(OfAccess);
    // A count of zero that an option leads to stands for a missing value.
    if (Size == 0 && A.Memory->Size->has(mark::Choice))
      F.Level = Tier::Possible;
    if (S.BlockIsForeign)
      F.Level = Tier::Possible;
    if (Independent)
      return;

    InputSet Tied = OfSize;
    if (S.BlockIsFree) {
      Tied.set_union(S.BlockInputs);
      OfAccess.set_union(S.BlockInputs);
    }
    const bool IsTied = !OfSize.empty() &&
                        llvm::set_is_subset(OfAccess, Tied) &&
                        llvm::set_is_subset(OfSize, OfAccess);

    // Odd sizes also fail code that may assume whole vectors.
    const bool IsOrdinary = S.Kind != Scenario::Sort::Odd || F.isUnguarded();
    // So may a kernel whose blocks take tiles of several items to a thread.
    const bool MayAssumeTiles =
        llvm::any_of(roundedAxes(Ask.Terms, L, S), [&](const RoundedAxis &R) {
          return !F.TooSmallBy && R.PerBlock > Wide(2) * S.Block[R.Axis];
        });
    auto FailsIn = [&](const Scenario &Other) {
      return bool(leaveRegion(Ask, L, Other, A, F.Shown));
    };
    // A grid that is rounded up says that the size may be ragged.
    if (!IsTied || !IsOrdinary || MayAssumeTiles ||
        !Ask.holdsForUsualBlocks(L, S, FailsIn) ||
        (!roundsUp() && !holdsForWholeSizes(Ask, L, S, FailsIn)))
      F.Level = Tier::Possible;
  }

private:
  bool roundsUp() const {
    return llvm::any_of(L.Size.Grid, [&](Term Extent) {
      return asRoundedUp(Ask.Terms, Extent, V).has_value();
    });
  }

  /// The offsets that all threads reach; in all turns too if Marks says so.
  Interval reach(uint32_t Marks) {
    llvm::SmallVector<Term> Conditions = Ask.withinShape(Run);
    llvm::append_range(Conditions, conditionsOf(A.When));
    return Ask.Solver.bounds(A.Offset, Conditions,
                             withoutSymbols(V, Run, A, Marks));
  }

  /// The inputs in T that the host's path leaves open.
  InputSet chosen(Term T) {
    InputSet Inputs = liveInputs(T, V);
    const llvm::ArrayRef<Term> Host = Ask.makerFor(L).Relevant;
    if (Host.empty())
      return Inputs;
    InputSet Open;
    for (const auto [Input, Range] :
         llvm::zip(Inputs, Ask.Solver.boundsOfEach(Inputs.getArrayRef(), Host)))
      if (!Range.isPoint())
        Open.insert(Input);
    return Open;
  }

  Queries &Ask;
  AccessFault &F;
  const Launch &L;
  const KernelRun &Run;
  const Access &A;
  const Scenario &S;
  const Valuation &V;
  const Wide Size;
};

} // namespace

std::optional<AccessFault> findOverrun(Queries &Ask, Followed F,
                                       const Scenario &S, const Access &A) {
  for (const Evidence End : {Evidence::PastEnd, Evidence::BeforeStart}) {
    Answer Found = leaveRegion(Ask, *F.Site, S, A, End);
    if (!Found)
      continue;
    AccessFault Fault{F, &A, End, Tier::Certain, &S, std::move(Found.Witness)};
    ExactValue &Widen = Ask.shared<ExactValue>();
    Fault.Overflows = Widen.blame(A.Offset, Fault.Witness) ||
                      Widen.blame(A.Memory->Size, Fault.Witness);
    Judge Verdict(Ask, Fault);
    Verdict.findCause();
    Verdict.findTier();
    return Fault;
  }
  return std::nullopt;
}

} // namespace cudalint
