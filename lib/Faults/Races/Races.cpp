//===- Races.cpp - Pairs of accesses that nothing orders ------------------===//

#include "Faults/Races/Races.h"
#include "Faults/Bounds/AccessFaults.h"
#include "Faults/Core/LoadedValues.h"
#include "Faults/Judge/Judge.h"
#include "Faults/Races/PairCheck.h"
#include "clang/AST/Decl.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cudalint {

namespace {

using AccessList = std::vector<const Access *>;

class RaceFinder {
public:
  RaceFinder(Queries &Ask, RaceOptions Options)
      : Ask(Ask), Options(Options),
        Work(Ask, "race queries", 1'000'000, 4'000'000) {}

  void search(const Launch &L);
  std::vector<Race> Certain, Possible;

private:
  void searchRegion(PairCheck &Check, const AccessList &Accesses);
  void consider(PairCheck &Check, const Access &Early, const Access &Late);

  bool needsSurplusThread(const Race &R);
  void lookPastExcuse(PairCheck &Check, llvm::SmallVector<Term> Conditions,
                      Race &R);

  Queries &Ask;
  const RaceOptions Options;
  Budget Work;
  using Places = std::pair<uint64_t, uint64_t>;
  /// The questions asked about two places: in the unit, and for one check.
  llvm::DenseMap<std::pair<Places, int>, unsigned> Asked, AskedNow;
  llvm::DenseMap<Places, unsigned> TooHard;
  /// The places that are part of a certain race.
  llvm::DenseSet<uint64_t> Reported;
  /// By the places of the kernel and the array, which instantiations share.
  llvm::DenseMap<std::pair<clang::SourceLocation, uint64_t>, unsigned> PerArray;
};

} // namespace

bool RaceFinder::needsSurplusThread(const Race &R) {
  if (!Options.GuardsAbsorb || R.Site->Assumed)
    return false;
  const AccessFaults &Faults = Ask.shared<AccessFaults>();
  // Threads let in past the end of a row land in the next one, and inside the
  // buffer, before any passes its end.
  const bool RowsOverlap =
      llvm::any_of(Faults.all(), [&](const AccessFault &F) {
        return F.In.Site->Run == R.Site->Run && F.Level.isCertain() &&
               F.UnguardedAxes.size() > 1 &&
               (F.At == R.Early || F.At == R.Late);
      });
  return RowsOverlap || Faults.needsSurplusThread(*R.Site, R.Threads.First) ||
         Faults.needsSurplusThread(*R.Site, R.Threads.Second);
}

/// Replaces a race that is harmless for its threads by that of other threads:
///   v[t] += t;   // changes nothing only for t = 0
void RaceFinder::lookPastExcuse(PairCheck &Check,
                                llvm::SmallVector<Term> Conditions, Race &R) {
  constexpr unsigned MaxTries = 3;
  for (unsigned Try = 0; Try < MaxTries && R.Level.onlyIf(); ++Try) {
    Conditions.push_back(Ask.Terms.negate(R.Level.onlyIf()));
    std::optional<Race> Other = Check.find(*R.Early, *R.Late, Conditions);
    if (!Other || needsSurplusThread(*Other))
      return;
    Other->Level = Check.submit(*Other);
    if (Other->Level.isRemote())
      return;
    R = std::move(*Other);
  }
}

void RaceFinder::consider(PairCheck &Check, const Access &Early,
                          const Access &Late) {
  constexpr unsigned MaxQuestionsNow = 8, MaxQuestions = 24, MaxPerArray = 3,
                     MaxTooHard = 2;
  const Places Where = std::minmax({placeKey(Early), placeKey(Late)});
  const std::pair Key(Where, int(Check.Pair.Distance));
  const Region &Array = *Early.Memory;
  unsigned &InArray = PerArray[{
      Check.Pair.L.Kernel->getLocation(),
      Array.In == Space::Shared ? Array.Where.getRawEncoding() : Array.Id}];
  if (InArray == MaxPerArray || Reported.contains(Where.first) ||
      Reported.contains(Where.second) ||
      AskedNow.lookup(Key) == MaxQuestionsNow ||
      Asked.lookup(Key) == MaxQuestions)
    return;
  const llvm::SaveAndRestore Cheap(Ask.Solver.AsksZ3,
                                   TooHard.lookup(Where) < MaxTooHard);
  const llvm::scope_exit CountHard([&, Before = Ask.Solver.TooHard] {
    if (Ask.Solver.TooHard > Before)
      ++TooHard[Where];
  });
  const llvm::SmallVector<Term> Conditions = Check.conditions(Early, Late);
  if (Conditions.empty())
    return;
  ++AskedNow[Key];
  ++Asked[Key];
  std::optional<Race> R = Check.find(Early, Late, Conditions);
  if (R && needsSurplusThread(*R)) {
    R = Check.find(Early, Late, Check.inFullBlocks(Conditions));
    if (R && needsSurplusThread(*R))
      return;
  }
  if (!R)
    return;
  R->Level = Check.submit(*R);
  lookPastExcuse(Check, Conditions, *R);
  if (R->Level.isRemote())
    return;
  if (R->Level.isCertain()) {
    ++InArray;
    Reported.insert_range(std::array{Where.first, Where.second});
    Certain.push_back(std::move(*R));
  } else {
    Asked[Key] = MaxQuestions;
    Possible.push_back(std::move(*R));
  }
}

/// Of the accesses that one place makes between two barriers, as an unrolled
/// loop does, the first and the last few.
static AccessList thinned(const AccessList &Accesses, const PairCheck &Check) {
  constexpr size_t AtEachEnd = 2;
  llvm::MapVector<std::tuple<uint64_t, size_t, Mode>, AccessList> Groups;
  for (const Access *A : Accesses) {
    if (isDead(A->When, Check.Pair.S.FixedInputs))
      continue;
    AccessList &Group =
        Groups[{placeKey(*A), Check.Order.countBefore(*A), A->How}];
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

void RaceFinder::searchRegion(PairCheck &Check, const AccessList &Accesses) {
  constexpr size_t MaxPartners = 200;
  const bool InStep = Check.Pair.Distance == Apart::Lanes && !Options.AllLanes;
  const AccessList Kept = thinned(Accesses, Check);
  for (auto [I, Early] : llvm::enumerate(Kept)) {
    const unsigned End = Check.Order.endOfBarrierInterval(*Early);
    for (const Access *Late : llvm::ArrayRef(Kept).drop_front(I).take_front(
             InStep && Early->Memory->In != Space::Shared ? 1 : MaxPartners)) {
      if (Late->Order >= End)
        break;
      if ((Early->How == Late->How && Early->How != Mode::Write) ||
          (InStep && Early != Late && !passesPlainValue(*Early, *Late)))
        continue;
      if (Work.isSpent())
        return;
      // A pair that needs no question is work too.
      constexpr uint64_t StepsPerPair = 4;
      Ask.Solver.Work.Steps += StepsPerPair;
      consider(Check, *Early, *Late);
    }
  }
}

/// The accesses that can be paired, for each written region of one sort.
static std::vector<AccessList>
writtenRegions(const Trace &Record, const KernelRun &Run, bool Shared) {
  llvm::MapVector<const Region *, AccessList> ByRegion;
  for (const Access *A : Run.all<Access>())
    if ((Shared ? A->Memory->In == Space::Shared : isGlobal(A->Memory->In)) &&
        !A->Memory->OfOtherBlock &&
        (!A->Offset->has(mark::Opaque) || isPickedByData(Record, *A)))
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
    const std::vector<AccessList> Regions =
        writtenRegions(Ask.Record, *L.Run, Shared);
    if (Regions.empty())
      continue;
    for (const Apart Distance : {Apart::Warps, Apart::Blocks, Apart::Lanes})
      for (const Scenario *S : pairingScenarios(Ask, L)) {
        if ((Shared && Distance == Apart::Blocks) || Work.isSpent())
          continue;
        PairCheck Check(Ask, L, *S, Distance);
        AskedNow.clear();
        if (Check.Pair.exists())
          for (const AccessList &Accesses : Regions)
            searchRegion(Check, Accesses);
      }
  }
}

llvm::ArrayRef<Race> Races::of(RaceOptions Options) {
  if (Found)
    return *Found;
  RaceFinder Finder(Ask, Options);
  for (const Followed &F : Ask.launches())
    Finder.search(*F.Site);
  llvm::append_range(Finder.Certain, Finder.Possible);
  return Found.emplace(std::move(Finder.Certain));
}

} // namespace cudalint
