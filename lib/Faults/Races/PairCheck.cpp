//===- PairCheck.cpp - Whether two accesses race --------------------------===//

#include "Faults/Races/PairCheck.h"
#include "Faults/Core/LoadedValues.h"
#include "Faults/Races/OwnElements.h"

namespace cudalint {

/// Adds the conditions under which no clamp in Offset takes effect. A read that
/// is clamped to the edge only fills in a value that is not used.
static void addUnclamped(TermPool &Terms, Term Offset,
                         llvm::SmallVectorImpl<Term> &Conditions) {
  walk(Offset, mark::Coordinate, [&](Term T) {
    if (T->is(Op::Min) || T->is(Op::Max))
      for (unsigned Side : {0, 1})
        if (!T->Ops[1 - Side]->has(mark::Coordinate | mark::Iteration))
          Conditions.push_back(Terms.equal(T, T->Ops[Side]));
    return true;
  });
}

/// The offsets at which A lies within its region. The others are a finding of
/// another check.
static Interval validOffsets(const ThreadPair &Pair, const Access &A) {
  Term Size = A.Memory->Size;
  const bool IsKnown = Size && !(Pair.L.Assumed && A.Memory->DynamicShared);
  const std::optional<Wide> Bytes =
      IsKnown ? Pair.S.FixedInputs.value(Size) : std::nullopt;
  return {0, Bytes ? *Bytes - A.Bytes : I64.max()};
}

const RaceJudge::Facts &RaceJudge::factsOf(const Access &A) {
  if (auto Entry = Known.find(&A); Entry != Known.end())
    return Entry->second;
  Reach Way(Pair, A.When);
  if (!A.Offset->has(mark::Opaque)) {
    Way.Conditions.push_back(
        Terms.between(A.Offset, 0, validOffsets(Pair, A).Hi));
    if (!A.writes())
      addUnclamped(Terms, A.Offset, Way.Conditions);
  }
  llvm::SmallVector<Term> All = Pair.Ask.withinShape(*Pair.L.Run);
  llvm::append_range(All, Way.Conditions);
  Interval Offsets = Pair.Ask.Solver.bounds(A.Offset, All, Pair.S.FixedInputs);
  if (llvm::any_of(Way.Conditions, [](Term T) { return T->has(mark::Opaque); }))
    Offsets = {1, 0};
  else if (!Offsets.isEmpty())
    Offsets.Hi += A.Bytes - 1;
  return Known.try_emplace(&A, Facts{std::move(Way), Offsets}).first->second;
}

/// Whether no two threads have the same offset, on any path.
bool RaceJudge::isPrivate(const Access &A) {
  if (A.Offset->has(mark::Iteration))
    return false;
  const auto [Entry, IsNew] = Private.try_emplace(A.Offset);
  if (IsNew)
    Entry->second = isOwnElement(Pair, A.Offset) ||
                    (!A.Offset->has(mark::Input) &&
                     Pair.refute(Terms.equal(A.Offset, Pair.other(A.Offset))));
  return Entry->second;
}

/// Whether the lost branches on both ways can be taken together.
bool RaceJudge::mayGrant(const Reach &A, const Reach &B,
                         const Region &Memory) const {
  auto HasMore = [](const Reach &X, const Reach &Y) {
    return llvm::any_of(
        X.Granted, [&](Term T) { return !llvm::is_contained(Y.Granted, T); });
  };
  if (HasMore(A, B) && HasMore(B, A))
    return false;
  const auto All = llvm::to_vector_of<Term>(llvm::concat<const Term>(
      A.Granted, A.GrantedLoops, B.Granted, B.GrantedLoops));
  return !loadsFrom(Pair.Ask.Record, All, [&](const Region &R) {
    return &R == &Memory ||
           (R.In == Space::Shared && Pair.Distance == Apart::Blocks);
  });
}

llvm::SmallVector<Term> RaceJudge::conditions(const Access &Early,
                                              const Access &Late) {
  llvm::SmallVector<Term> All;
  if ((Early.Offset->has(mark::Opaque) && Late.Offset->has(mark::Opaque)) ||
      !Order.addUnordered(Early, Late, All))
    return {};
  const Facts &A = factsOf(Early), &B = factsOf(Late);
  if (A.Offsets.meet(B.Offsets).isEmpty() ||
      !mayGrant(A.Way, B.Way, *Early.Memory))
    return {};
  All.push_back(Values.matters(Early, Late));
  if (All.back()->isFalse() || (Early.Offset == Late.Offset &&
                                Early.Bytes == Late.Bytes && isPrivate(Early)))
    return {};
  llvm::append_range(All, A.Way.Conditions);
  for (Term Condition : B.Way.Conditions)
    All.push_back(Pair.other(Condition));

  return All;
}

/// Whether the threads meet only because a stride or a count was chosen badly.
bool RaceJudge::needsOddInputs(const Race &R, const Valuation &Witness) {
  const std::array<Term, 2> Offsets{R.Early->Offset,
                                    Pair.other(R.Late->Offset)};
  const bool SameOffset = R.Early->Offset == R.Late->Offset;
  // Threads that meet at one formula must do so whatever its strides are. Two
  // formulas may meet for the sizes that the launch is made for.
  InputSet Free = SameOffset ? liveInputs(Offsets, Witness)
                             : Pair.foreignInputs(Offsets, Witness);
  Free.remove_if(
      [&](Term Input) { return Pair.S.BlockInputs.contains(Input); });
  auto PartsThem = [&](llvm::ArrayRef<Term> Inputs) {
    Valuation Moved = Witness;
    Wide Stride = 1009;
    for (Term Input : Inputs)
      Moved.set(Input, std::clamp(Witness.range(Input).Lo + (Stride += 1094),
                                  Input->Info->Min, Input->Info->Max));
    return !Moved.holds(
        overlap(Terms, *R.Early, Offsets[0], *R.Late, Offsets[1]));
  };
  // A stride may be a quotient of inputs, which stays if all of them grow.
  if (!Free.empty() &&
      (PartsThem(Free.getArrayRef()) || llvm::any_of(Free, PartsThem)))
    return true;
  // A count that lets threads run on into each other's part is not sensible.
  llvm::SmallVector<Term> Guards = conditionsOf(R.Early->When);
  llvm::append_range(Guards, conditionsOf(R.Late->When));
  llvm::erase_if(
      Guards, [](Term T) { return !T->has(mark::Thread | mark::Iteration); });
  if (Pair.foreignInputs(Guards, Witness).empty() ||
      (!SameOffset && R.Early->Memory->In == Space::Shared))
    return false;
  return llvm::any_of(
      symbolsOf(R.Early->Offset, mark::Coordinate | mark::Iteration),
      [&](Term Symbol) {
        return (SameOffset || Symbol->has(mark::Iteration)) &&
               R.Threads.First.value(Symbol) != R.Threads.Second.value(Symbol);
      });
}

/// Where data picks one access's element, the other must race with it at the
/// first and the last element that can be picked, and so presumably at all.
Answer RaceJudge::findMeeting(const Access &Early, const Access &Late,
                              llvm::ArrayRef<Term> Conditions) {
  auto At = [&](Term First, Term Second) {
    llvm::SmallVector<Term> All(Conditions);
    All.push_back(overlap(Terms, Early, First, Late, Second));
    return Pair.find(All);
  };
  const bool EarlyPicks = Early.Offset->has(mark::Opaque);
  if (!EarlyPicks && !Late.Offset->has(mark::Opaque))
    return At(Early.Offset, Pair.other(Late.Offset));
  const Access &Picked = EarlyPicks ? Early : Late;
  const Interval Ends =
      Pair.S.FixedInputs.range(Picked.Offset).meet(validOffsets(Pair, Picked));
  auto AtEnd = [&](Wide End) {
    return EarlyPicks ? At(Terms.constant(End), Pair.other(Late.Offset))
                      : At(Early.Offset, Terms.constant(End));
  };
  return !Ends.isEmpty() && AtEnd(Ends.Hi) ? AtEnd(Ends.Lo) : Answer();
}

llvm::SmallVector<Term>
RaceJudge::inFullBlocks(llvm::ArrayRef<Term> Conditions) {
  llvm::SmallVector<Term> All(Conditions);
  for (auto [Index, Extent] : llvm::zip(Pair.L.Run->BlockIndex, Pair.S.Grid)) {
    Term IsFull = Terms.between(Index, 0, std::max<int64_t>(Extent - 2, 0));
    All.append({IsFull, Pair.other(IsFull)});
  }
  return All;
}

bool passesPlainValue(const Access &Early, const Access &Late) {
  return Early.Memory->In == Space::Shared && Early.writes() &&
         !Late.writes() && !Early.Volatile && !Late.Volatile;
}

std::optional<Race> RaceJudge::find(const Access &Early, const Access &Late,
                                    llvm::ArrayRef<Term> Conditions) {
  const Answer Found = findMeeting(Early, Late, Conditions);
  if (!Found)
    return std::nullopt;
  Race R{&Pair.L,
         &Early,
         &Late,
         Pair.split(Found.Witness),
         Pair.Distance,
         Tier::Certain,
         liveInputs(Conditions, Found.Witness)};
  if (overflows(Early.Offset, R.Threads.First) ||
      overflows(Late.Offset, R.Threads.Second) ||
      needsOddInputs(R, Found.Witness))
    return std::nullopt;
  // Running in step does not help lanes that store in one instruction.
  if (Pair.Distance == Apart::Lanes && &Early != &Late &&
      !passesPlainValue(Early, Late))
    R.Level = Tier::Possible;
  return R;
}

} // namespace cudalint
