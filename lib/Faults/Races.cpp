//===- Races.cpp - Pairs of accesses that nothing orders ------------------===//

#include "Faults/Races.h"
#include "Faults/BarrierOrder.h"
#include "Faults/Conflicts.h"
#include "Faults/Loads.h"
#include "llvm/ADT/MapVector.h"

namespace cudalint {

namespace {

using AccessList = std::vector<const Access *>;

/// Judges pairs of accesses for two threads that lie a given distance apart.
class PairJudge {
public:
  PairJudge(Inquiry &Ask, const Launch &L, const Scenario &S, Apart Distance)
      : Pair(Ask, L, S, Distance), Order(Pair), Values(Pair), Terms(Ask.Terms) {
  }

  ThreadPair Pair;
  BarrierOrder Order;

  /// The conditions of a race, or none if cheap reasons rule it out.
  llvm::SmallVector<Term> conditions(const Access &Early, const Access &Late);
  std::optional<Race> find(const Access &Early, const Access &Late,
                           llvm::ArrayRef<Term> Conditions);

private:
  struct Facts {
    Reach Way;
    Interval Offsets;
  };
  const Facts &factsOf(const Access &A);
  bool isPrivate(const Access &A);
  bool mayGrant(const Reach &A, const Reach &B, const Region &Memory) const;
  bool needsOddInputs(const Race &R, const Valuation &Witness);

  Conflicts Values;
  TermPool &Terms;
  std::map<const Access *, Facts> Known;
  llvm::DenseMap<Term, bool> Private;
};

class RaceFinder {
public:
  RaceFinder(Inquiry &Ask, bool AlsoPossible)
      : Ask(Ask), AlsoPossible(AlsoPossible),
        Work(Ask, "race queries", 1'000'000, 4'000'000) {}

  void search(const Launch &L);
  std::vector<Race> Found;

private:
  void searchRegion(PairJudge &Judge, const AccessList &Accesses);
  void consider(PairJudge &Judge, const Access &Early, const Access &Late);
  bool holdsForUsualBlocks(const ThreadPair &Pair, const Race &R);

  Inquiry &Ask;
  const bool AlsoPossible;
  Budget Work;
  using Places = std::pair<uint64_t, uint64_t>;
  /// The questions asked about two places: in the unit, and for one judge.
  llvm::DenseMap<std::pair<Places, int>, unsigned> Asked, AskedNow;
  llvm::DenseSet<Places> Reported;
  llvm::DenseMap<std::pair<const void *, const Region *>, unsigned> PerArray;
};

} // namespace

const PairJudge::Facts &PairJudge::factsOf(const Access &A) {
  if (auto Entry = Known.find(&A); Entry != Known.end())
    return Entry->second;
  Reach Way(Pair, A.When);
  // What lies outside the region is another check's finding.
  Way.Conditions.push_back(Terms.atMost(Terms.constant(0), A.Offset));
  if (Term Size = A.Memory->Size;
      Size && !(Pair.L.Assumed && A.Memory->DynamicShared))
    if (const std::optional<Wide> Bytes = Pair.S.Pins.value(Size))
      Way.Conditions.push_back(
          Terms.atMost(A.Offset, Terms.constant(*Bytes - A.Bytes)));
  llvm::SmallVector<Term> All = Pair.Ask.withinShape(*Pair.L.Run);
  llvm::append_range(All, Way.Conditions);
  Interval Offsets = Pair.Ask.Solver.bounds(A.Offset, All, Pair.S.Pins);
  if (llvm::any_of(Way.Conditions, [](Term T) { return T->has(mark::Blind); }))
    Offsets = {1, 0};
  else if (!Offsets.isEmpty())
    Offsets.Hi += A.Bytes - 1;
  return Known.try_emplace(&A, Facts{std::move(Way), Offsets}).first->second;
}

/// Whether no two threads have the same offset, on any path.
bool PairJudge::isPrivate(const Access &A) {
  if (A.Offset->has(mark::Turn | mark::Input))
    return false;
  const auto [Entry, IsNew] = Private.try_emplace(A.Offset);
  if (IsNew)
    Entry->second = Pair.refute(Terms.equal(A.Offset, Pair.other(A.Offset)));
  return Entry->second;
}

/// Whether the lost branches on both ways can be taken together.
bool PairJudge::mayGrant(const Reach &A, const Reach &B,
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

llvm::SmallVector<Term> PairJudge::conditions(const Access &Early,
                                              const Access &Late) {
  llvm::SmallVector<Term> All;
  if (!Order.addUnordered(Early, Late, All))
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
  All.push_back(
      overlap(Terms, Early, Early.Offset, Late, Pair.other(Late.Offset)));
  return All;
}

/// Whether the threads meet only because a stride or a count was chosen badly.
bool PairJudge::needsOddInputs(const Race &R, const Valuation &Witness) {
  const std::array<Term, 2> Offsets{R.Early->Offset,
                                    Pair.other(R.Late->Offset)};
  const bool SameOffset = R.Early->Offset == R.Late->Offset;
  // Threads that meet at one formula must do so whatever its strides are. Two
  // formulas may meet for the sizes that the launch is made for.
  InputSet Free = SameOffset ? liveInputs(Offsets, Witness)
                             : Pair.foreignInputs(Offsets, Witness);
  Free.remove_if(
      [&](Term Input) { return Pair.S.BlockInputs.contains(Input); });
  Valuation Moved = Witness;
  Wide Stride = 1009;
  for (Term Input : Free)
    Moved.set(Input, std::clamp(Witness.range(Input).Lo + (Stride += 1094),
                                Input->Info->Min, Input->Info->Max));
  if (!Moved.holds(overlap(Terms, *R.Early, Offsets[0], *R.Late, Offsets[1])))
    return true;

  // A count that lets threads run on into each other's part is not sensible.
  llvm::SmallVector<Term> Guards = conditionsOf(R.Early->When);
  llvm::append_range(Guards, conditionsOf(R.Late->When));
  llvm::erase_if(Guards,
                 [](Term T) { return !T->has(mark::Thread | mark::Turn); });
  if (Pair.foreignInputs(Guards, Witness).empty() ||
      (!SameOffset && R.Early->Memory->In == Space::Shared))
    return false;
  return llvm::any_of(symbolsOf(R.Early->Offset, mark::Coordinate | mark::Turn),
                      [&](Term Symbol) {
                        return (SameOffset || Symbol->has(mark::Turn)) &&
                               R.Threads.First.value(Symbol) !=
                                   R.Threads.Second.value(Symbol);
                      });
}

std::optional<Race> PairJudge::find(const Access &Early, const Access &Late,
                                    llvm::ArrayRef<Term> Conditions) {
  const Answer Found = Pair.find(Conditions);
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
  if (Pair.Distance == Apart::Lanes && &Early != &Late)
    R.Level = Tier::Possible;
  return R;
}

bool RaceFinder::holdsForUsualBlocks(const ThreadPair &Pair, const Race &R) {
  return Ask.holdsForUsualBlocks(Pair.L, Pair.S, [&](const Scenario &S) {
    PairJudge Judge(Ask, Pair.L, S, Pair.Distance);
    if (R.Late->Order >= Judge.Order.endOfStretch(*R.Early))
      return false;
    const llvm::SmallVector<Term> Conditions =
        Judge.conditions(*R.Early, *R.Late);
    return !Conditions.empty() && Judge.find(*R.Early, *R.Late, Conditions);
  });
}

void RaceFinder::consider(PairJudge &Judge, const Access &Early,
                          const Access &Late) {
  constexpr unsigned MaxQuestionsNow = 8, MaxQuestions = 24, MaxPerArray = 3;
  const Places Where = std::minmax({placeKey(Early), placeKey(Late)});
  const std::pair Key(Where, int(Judge.Pair.Distance));
  unsigned &InArray = PerArray[{Judge.Pair.L.Kernel, Early.Memory}];
  if (InArray == MaxPerArray || Reported.contains(Where) ||
      AskedNow.lookup(Key) == MaxQuestionsNow ||
      Asked.lookup(Key) == MaxQuestions)
    return;
  const llvm::SmallVector<Term> Conditions = Judge.conditions(Early, Late);
  if (Conditions.empty())
    return;
  ++AskedNow[Key];
  ++Asked[Key];
  std::optional<Race> R = Judge.find(Early, Late, Conditions);
  if (!R || !holdsForUsualBlocks(Judge.Pair, *R))
    return;
  ++InArray;
  Reported.insert(Where);
  Found.push_back(std::move(*R));
}

/// Of the accesses that one place makes between two barriers, as an unrolled
/// loop does, the first and the last few.
static AccessList thinned(const AccessList &Accesses, const PairJudge &Judge) {
  constexpr size_t AtEachEnd = 2;
  llvm::MapVector<std::tuple<uint64_t, size_t, Mode>, AccessList> Groups;
  for (const Access *A : Accesses) {
    if (isDead(A->When, Judge.Pair.S.Pins))
      continue;
    AccessList &Group =
        Groups[{placeKey(*A), Judge.Order.countBefore(*A), A->How}];
    if (Group.size() == 2 * AtEachEnd)
      Group.erase(Group.begin() + AtEachEnd);
    Group.push_back(A);
  }
  AccessList Kept;
  for (const auto &[Key, Group] : Groups)
    llvm::append_range(Kept, Group);
  llvm::sort(Kept, [](const Access *A, const Access *B) {
    return A->Order < B->Order;
  });
  return Kept;
}

void RaceFinder::searchRegion(PairJudge &Judge, const AccessList &Accesses) {
  constexpr size_t MaxPartners = 200;
  const bool OnlyOwnStores =
      Judge.Pair.Distance == Apart::Lanes && !AlsoPossible;
  const AccessList Kept = thinned(Accesses, Judge);
  for (auto [I, Early] : llvm::enumerate(Kept)) {
    const unsigned End = Judge.Order.endOfStretch(*Early);
    for (const Access *Late : llvm::ArrayRef(Kept).drop_front(I).take_front(
             OnlyOwnStores ? 1 : MaxPartners)) {
      if (Late->Order >= End)
        break;
      if (Early->How == Late->How && Early->How != Mode::Write)
        continue;
      if (Work.isSpent())
        return;
      consider(Judge, *Early, *Late);
    }
  }
}

/// The accesses at known offsets, for each region of one sort that is written.
static std::vector<AccessList> writtenRegions(const KernelRun &Run,
                                              bool Shared) {
  llvm::MapVector<const Region *, AccessList> ByRegion;
  for (const Access *A : Run.all<Access>())
    if ((Shared ? A->Memory->In == Space::Shared : isGlobal(A->Memory->In)) &&
        !A->Offset->has(mark::Blind))
      ByRegion[A->Memory].push_back(A);
  std::vector<AccessList> Lists;
  for (auto &[Memory, Accesses] : ByRegion)
    if (llvm::any_of(Accesses, [](const Access *A) { return A->writes(); }))
      Lists.push_back(std::move(Accesses));
  return Lists;
}

void RaceFinder::search(const Launch &L) {
  Work.startLaunch();
  for (const bool Shared : {true, false}) {
    const std::vector<AccessList> Regions = writtenRegions(*L.Run, Shared);
    if (Regions.empty())
      continue;
    for (const Apart Distance : {Apart::Warps, Apart::Blocks, Apart::Lanes})
      for (const Scenario *S : pairingScenarios(Ask, L)) {
        if ((Shared && Distance == Apart::Blocks) || Work.isSpent())
          continue;
        PairJudge Judge(Ask, L, *S, Distance);
        AskedNow.clear();
        if (Judge.Pair.exists())
          for (const AccessList &Accesses : Regions)
            searchRegion(Judge, Accesses);
      }
  }
}

std::vector<Race> findRaces(Inquiry &Ask, bool AlsoPossible) {
  RaceFinder Finder(Ask, AlsoPossible);
  for (const Followed &F : Ask.launches())
    Finder.search(*F.Site);
  return std::move(Finder.Found);
}

} // namespace cudalint
