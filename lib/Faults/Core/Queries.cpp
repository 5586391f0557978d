//===- Queries.cpp - What all questions about one trace share -------------===//

#include "Faults/Core/Queries.h"
#include "llvm/ADT/StringExtras.h"

namespace cudalint {

Queries::Queries(Trace &Record)
    : Record(Record), Terms(Record.Terms), Solver(Terms) {
  constexpr unsigned MaxPathsPerRun = 3;
  llvm::DenseMap<const KernelRun *, llvm::SmallVector<Path, 1>> Seen;
  for (const EntryPoint &Entry : Record.Entries)
    for (const Launch *L : Entry.all<Launch>()) {
      if (!L->Run)
        continue;
      llvm::SmallVector<Path, 1> &Paths = Seen[L->Run];
      if (Paths.size() == MaxPathsPerRun ||
          llvm::any_of(Paths, [&](Path P) { return begins(P, L->When); }))
        continue;
      Paths.push_back(L->When);
      Launches.push_back({&Entry, L});
    }
  // The work may not last for all, so each place comes once before any repeats.
  llvm::DenseMap<const clang::Stmt *, unsigned> Times;
  llvm::DenseMap<const Launch *, std::pair<unsigned, size_t>> Round;
  for (auto [Index, F] : llvm::enumerate(Launches))
    Round[F.Site] = {Times[F.Site->At]++, Index};
  llvm::sort(Launches, [&](const Followed &A, const Followed &B) {
    return Round[A.Site] < Round[B.Site];
  });
}

const ScenarioMaker &Queries::makerFor(const Launch &L) {
  std::optional<ScenarioMaker> &Maker = Facts[&L].Maker;
  return Maker ? *Maker : Maker.emplace(Record, Solver, L);
}

llvm::ArrayRef<Scenario> Queries::scenarios(const Launch &L) {
  std::optional<std::vector<Scenario>> &Usual = Facts[&L].Usual;
  if (!Usual) {
    std::swap(Solver.Work, ForScenarios);
    Usual = makerFor(L).makeUsual();
    std::swap(Solver.Work, ForScenarios);
  }
  return *Usual;
}

llvm::SmallVector<Term> Queries::withinShape(const KernelRun &Run) {
  llvm::SmallVector<Term> Conditions;
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    for (Term Index : {Run.ThreadIndex[Axis], Run.BlockIndex[Axis]})
      if (Term Bound = Index->Info->Bound; !Bound->isConstant())
        // Whatever a lost extent is, its first coordinate exists.
        Conditions.push_back(
            Bound->has(mark::PartlyOpaque)
                ? Terms.either(Terms.is(Index, 0), Terms.less(Index, Bound))
                : Terms.less(Index, Bound));
  return Conditions;
}

Answer Queries::findThread(const Launch &L, const Scenario &S,
                           llvm::ArrayRef<Term> Conditions) {
  llvm::SmallVector<Term> All = withinShape(*L.Run);
  llvm::append_range(All, Conditions);
  Answer Found = Solver.find(All, S.FixedInputs, S.Prefer);
  if (!Found)
    return Found;
  std::optional<bool> &Reached = Facts[&L].Reached;
  if (!Reached)
    Reached = bool(Solver.find(makerFor(L).Unrelated));
  if (!*Reached)
    return {};
  for (Term Index :
       llvm::concat<const Term>(L.Run->ThreadIndex, L.Run->BlockIndex))
    if (!Found.Witness.isSet(Index))
      Found.Witness.set(Index, 0);
  return Found;
}

Answer Queries::findOnHost(llvm::ArrayRef<Path> Paths,
                           llvm::ArrayRef<Term> Conditions,
                           const Preference &Prefer) {
  // Most questions have no answer on any path, and are small without it.
  constexpr unsigned LongPath = 16;
  if (llvm::any_of(Paths, [](Path P) { return P && P->Depth > LongPath; }) &&
      !Conditions.empty() && Solver.refute(Conditions))
    return {Verdict::Impossible, {}};
  llvm::SmallVector<Term> OnPaths, Related(Conditions), Rest;
  for (Path P : Paths)
    llvm::append_range(OnPaths, conditionsOf(P));
  sliceConditions(conjunctsOf(Terms, OnPaths), Conditions, Related, Rest);
  Answer Found = Solver.find(Related, {}, Prefer);
  return Found ? Solver.find(Rest, Found.Witness, Prefer) : Found;
}

Budget::Budget(Queries &Ask, llvm::StringRef Name, uint64_t PerLaunch,
               uint64_t PerUnit)
    : Ask(Ask), Name(Name), PerLaunch(PerLaunch), PerUnit(PerUnit),
      Outer(std::exchange(Ask.Solver.Work, {PerUnit})) {
  startLaunch();
}

Budget::~Budget() { Ask.Solver.Work = Outer; }

void Budget::startLaunch() {
  const uint64_t Now = Ask.Solver.Work.Steps;
  // Each launch gets a quarter of what is left, so that late ones get some too.
  constexpr uint64_t Least = 5000;
  Limit = Now +
          std::clamp(Now < PerUnit ? (PerUnit - Now) / 4 : 0, Least, PerLaunch);
  Counted = false;
}

bool Budget::isSpent() {
  if (Ask.Solver.Work.Steps < Limit)
    return false;
  if (!std::exchange(Counted, true))
    ++Ask.Record.BoundsHit[Name.str()];
  return true;
}

} // namespace cudalint
