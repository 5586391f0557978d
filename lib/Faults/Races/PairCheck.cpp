//===- PairCheck.cpp - Whether two accesses race --------------------------===//

#include "Faults/Races/PairCheck.h"
#include "Faults/Core/LoadedValues.h"
#include "Faults/Judge/Judge.h"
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

const PairCheck::Facts &PairCheck::factsOf(const Access &A) {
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
bool PairCheck::isPrivate(const Access &A) {
  if (A.Offset->has(mark::Iteration))
    return false;
  const auto [Entry, IsNew] = Private.try_emplace(A.Offset);
  if (IsNew)
    Entry->second = isOwnElement(Pair, A.Offset) ||
                    (!A.Offset->has(mark::Input) &&
                     Pair.refute(Terms.equal(A.Offset, Pair.other(A.Offset))));
  return Entry->second;
}

/// Whether Late replaces what Early reads at the start of the next iteration of
/// a loop with barriers. A test of that value then only says that the loop goes
/// on.
static bool startsNextItem(const Access &Early, const Access &Late) {
  if (Early.writes() || Late.How != Mode::Write ||
      Late.Memory->In != Space::Shared)
    return false;
  for (Path P = Late.When; P != commonStart(Early.When, Late.When);
       P = P->Parent)
    if (P->Iteration && P->Iteration->Info->InStep)
      return true;
  return false;
}

/// Whether the opaque branches on both ways can be taken together, given that
/// none may depend on Memory.
bool PairCheck::mayGrant(const Reach &A, const Reach &B,
                         const Region *Memory) const {
  auto HasMore = [](const Reach &X, const Reach &Y) {
    return llvm::any_of(
        X.Granted, [&](Term T) { return !llvm::is_contained(Y.Granted, T); });
  };
  if (HasMore(A, B) && HasMore(B, A))
    return false;
  const auto All = llvm::to_vector_of<Term>(llvm::concat<const Term>(
      A.Granted, A.GrantedLoops, B.Granted, B.GrantedLoops));
  return !loadsFrom(Pair.Ask.Record, All, [&](const Region &R) {
    return &R == Memory ||
           (R.In == Space::Shared && Pair.Distance == Apart::Blocks);
  });
}

llvm::SmallVector<Term> PairCheck::conditions(const Access &Early,
                                              const Access &Late) {
  llvm::SmallVector<Term> All;
  if ((Early.Offset->has(mark::Opaque) && Late.Offset->has(mark::Opaque)) ||
      !Order.addUnordered(Early, Late, All))
    return {};
  const Facts &A = factsOf(Early), &B = factsOf(Late);
  if (A.Offsets.meet(B.Offsets).isEmpty() ||
      !mayGrant(A.Way, B.Way,
                startsNextItem(Early, Late) ? nullptr : Early.Memory))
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

/// Where data picks one access's element, the other must race with it at the
/// first and the last element that can be picked, and so presumably at all.
Answer PairCheck::findMeeting(const Access &Early, const Access &Late,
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
PairCheck::inFullBlocks(llvm::ArrayRef<Term> Conditions) {
  llvm::SmallVector<Term> All(Conditions);
  for (auto [Index, Extent] : llvm::zip(Pair.L.Run->BlockIndex, Pair.S.Grid)) {
    Term IsFull = Terms.between(Index, 0, std::max<int64_t>(Extent - 2, 0));
    All.append({IsFull, Pair.other(IsFull)});
  }
  return All;
}

std::optional<Race> PairCheck::find(const Access &Early, const Access &Late,
                                    llvm::ArrayRef<Term> Conditions) {
  const Answer Found = findMeeting(Early, Late, Conditions);
  if (!Found)
    return std::nullopt;
  return Race{&Pair.L,
              &Early,
              &Late,
              Pair.split(Found.Witness),
              Pair.Distance,
              {},
              liveInputs(Conditions, Found.Witness)};
}

Decision PairCheck::submit(const Race &R) {
  auto RacesIn = [&](const Scenario &S) {
    PairCheck Other(Pair.Ask, Pair.L, S, Pair.Distance);
    if (R.Late->Order >= Other.Order.endOfBarrierInterval(*R.Early))
      return false;
    const llvm::SmallVector<Term> Conditions =
        Other.conditions(*R.Early, *R.Late);
    return !Conditions.empty() && Other.find(*R.Early, *R.Late, Conditions);
  };
  Counterexample C{Obligation::Kind::Race, R.Threads.First, &Pair.L, &Pair.S,
                   RacesIn};
  C.First = &R.Threads.First;
  C.Second = &R.Threads.Second;
  C.Touch = R.Early;
  C.Rival = R.Late;
  C.RivalOffset = Pair.other(R.Late->Offset);
  auto ForSecond = [&](Term T) { return Pair.other(T); };
  C.ForSecond = ForSecond;
  C.InOneWarp = R.Distance == Apart::Lanes;
  C.InOneBlock = R.Distance != Apart::Blocks;
  return decide(Pair.Ask, C);
}

} // namespace cudalint
