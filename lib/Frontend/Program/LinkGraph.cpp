//===- LinkGraph.cpp - Which unit calls which, by their indexes -----------===//

#include "Frontend/Program/LinkGraph.h"
#include "Cuda/Indexing.h"
#include "Support/FileNames.h"
#include "Support/Paths.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;

namespace cudalint {

LinkGraph::LinkGraph(ArrayRef<IndexedUnit> Units) : Units(Units) {
  for (const auto [Index, Each] : enumerate(Units))
    if (Each.Outcome.Result.Failure.empty() && !isHeader(Each.Work.File))
      Linkable.push_back(Index);
  for (const unsigned Unit : Linkable)
    for (const Definition &D : indexOf(Unit).Definitions) {
      if (D.IsMain)
        Mains.insert(Unit);
      else if (D.IsOffered)
        Offers[D.Key].emplace_back(Unit, &D);
      for (const LinkKey Base : D.Overrides)
        Overriders[Base].emplace_back(Unit, &D);
    }
  spreadWork();
  for (const unsigned Unit : Linkable)
    Linked.insert(Unit);
  for (const unsigned Unit : Linkable)
    for (const LinkName &Need : indexOf(Unit).Needs) {
      for (const unsigned Source : sourcesOf(Need, Unit))
        if (Source != Unit) {
          if (!Need.IsOnlySibling)
            Needed.insert({Source, Need.Key});
          if (!Need.IsOnlySibling && !Need.IsOnlyBound)
            Called.insert({Source, Need.Key});
          Linked.unionSets(Unit, Source);
        }
      for (const auto &[Source, Overrider] : Overriders.lookup(Need.Key))
        if (Source != Unit && !Need.IsOnlySibling) {
          Needed.insert({Source, Overrider->Key});
          if (!Need.IsOnlyBound)
            Called.insert({Source, Overrider->Key});
          Linked.unionSets(Unit, Source);
        }
    }
}

void LinkGraph::spreadWork() {
  for (bool Changed = true; std::exchange(Changed, false);)
    for (const unsigned Unit : Linkable)
      for (const Definition &D : indexOf(Unit).Definitions) {
        Work Own{D.CallsRuntime, D.Launches};
        for (const LinkKey Use : D.Uses)
          Own.add(Does.lookup(Use));
        for (const LinkKey Key :
             concat<const LinkKey>(ArrayRef(D.Key), D.Overrides))
          if (Work &Known = Does[Key]; Own.CallsRuntime > Known.CallsRuntime ||
                                       Own.Launches > Known.Launches) {
            Known.add(Own);
            Changed = true;
          }
      }
}

bool LinkGraph::leadsToWork(const Definition &D) const {
  return D.CallsRuntime || D.Launches ||
         any_of(D.Uses, [&](LinkKey Use) { return Does.lookup(Use).any(); });
}

/// A tree of several programs repeats its names.
bool LinkGraph::isOfOtherProgram(unsigned Unit, unsigned Root) const {
  const std::string &File = Units[Unit].Work.File;
  return Mains.contains(Root) && any_of(Mains, [&](unsigned Main) {
           return sharedDepth(File, Units[Main].Work.File) >
                  sharedDepth(File, Units[Root].Work.File);
         });
}

SmallVector<unsigned, 1> LinkGraph::sourcesOf(const LinkName &Need,
                                              unsigned Root) const {
  SmallVector<unsigned, 1> Best;
  std::tuple<bool, unsigned, bool, size_t> BestRank;
  for (const auto &[Unit, D] : Offers.lookup(Need.Key)) {
    if (Unit == Root)
      return {Root};
    const IndexedUnit &Source = Units[Unit];
    const bool SharesHeader = !Need.Header.empty() &&
                              is_contained(Source.Outcome.Entered, Need.Header);
    if ((Mains.contains(Root) && Mains.contains(Unit)) ||
        (!SharesHeader && isOfOtherProgram(Unit, Root)))
      continue;
    // Of a CUDA file and a host file, the second is a stub for builds without
    // CUDA. A file that includes another source stands for both.
    const std::tuple Rank(
        SharesHeader, sharedDepth(Source.Work.File, Units[Root].Work.File),
        Source.Work.WrittenIn == Language::Cuda,
        size_t(count_if(Source.Outcome.Entered, std::not_fn(isHeader))));
    if (Best.empty() || Rank > BestRank)
      std::tie(Best, BestRank) =
          std::pair(SmallVector<unsigned, 1>{Unit}, Rank);
    else if (Rank == BestRank &&
             Source.Work.File != Units[Best.front()].Work.File)
      Best.push_back(Unit);
  }
  return Best;
}

bool LinkGraph::isCalledElsewhere(unsigned Unit, const Definition &D) const {
  return Called.contains({Unit, D.Key});
}

LinkGraph::OpenNames LinkGraph::openNames() const {
  // Sizes come from helpers of the CUDA work, and seldom from further down.
  constexpr unsigned MaxDepth = 4;
  OpenNames Open;
  SetVector<LinkKey> Wanted;
  // A file that only shared a name with the ones asked about leads nowhere.
  DenseSet<unsigned> AskedGroups;
  for (const unsigned Unit : Linkable)
    if (Units[Unit].IsAsked)
      AskedGroups.insert(Linked.getLeaderValue(Unit));
  const auto Related = filter_to_vector(Linkable, [&](unsigned Unit) {
    return AskedGroups.contains(Linked.getLeaderValue(Unit));
  });
  for (const unsigned Unit : Related) {
    // A host file that was asked about may feed CUDA work without doing any.
    const bool IsSeed =
        Units[Unit].IsAsked && Units[Unit].Work.WrittenIn != Language::Cuda;
    for (const Definition &D : indexOf(Unit).Definitions)
      if (IsSeed || D.RunsOnDevice || leadsToWork(D)) {
        Wanted.insert_range(D.Uses);
        Wanted.insert_range(D.Siblings);
        // Whoever calls a header's function has a copy, and needs no other
        // unit.
        if (!D.IsMain && !D.IsVariable && D.Key &&
            (D.IsOffered || !D.Uses.empty()))
          Open.Called.push_back(D);
      }
  }
  size_t Next = 0;
  for (unsigned Depth = 1; Depth < MaxDepth; ++Depth)
    for (const size_t End = Wanted.size(); Next < End; ++Next)
      for (const auto &[Unit, D] : Offers.lookup(Wanted[Next]))
        Wanted.insert_range(D->Uses);
  for (const unsigned Unit : Related)
    for (const LinkName &Need : indexOf(Unit).Needs) {
      if (Wanted.contains(Need.Key))
        Open.Missing.push_back(Need);
      if (Overriders.contains(Need.Key) && Does.lookup(Need.Key).any())
        Open.Called.push_back(Need);
    }
  return Open;
}

std::vector<unsigned> LinkGraph::programOf(unsigned Root,
                                           LinkTable &Table) const {
  SetVector<unsigned, std::vector<unsigned>> Members;
  auto Join = [&](unsigned Unit) {
    Members.insert(Unit);
    return unsigned(find(Members, Unit) - Members.begin());
  };
  Join(Root);
  for (size_t Next = 0; Next < Members.size(); ++Next)
    for (const LinkName &Need : indexOf(Members[Next]).Needs) {
      const Work Own = Does.lookup(Need.Key);
      LinkTable::Target &Target = Table.Targets[Need.Key];
      Target.CallsRuntime = Own.CallsRuntime;
      Target.Launches = Own.Launches;
      if (const SmallVector<unsigned, 1> Sources = sourcesOf(Need, Root);
          !Target.Unit && Sources.size() == 1)
        Target.Unit = Join(Sources.front());
      for (const auto &[Unit, Overrider] : Overriders.lookup(Need.Key))
        if (const SmallVector<unsigned, 1> Sources =
                sourcesOf(*Overrider, Root);
            Sources.size() == 1 && Sources.front() == Unit) {
          const Work Its = Does.lookup(Overrider->Key);
          Table.Targets[Overrider->Key] = {Join(Unit), Its.CallsRuntime,
                                           Its.Launches};
        }
    }
  // A destructor may run where no code names it.
  for (const auto [Place, Unit] : enumerate(Members))
    for (const Definition &D : indexOf(Unit).Definitions)
      if (const Work Own = Does.lookup(D.Key);
          D.IsOffered && D.IsCalledUnnamed && !D.Class.empty())
        Table.Targets.try_emplace(
            D.Key,
            LinkTable::Target{unsigned(Place), Own.CallsRuntime, Own.Launches});
  return Members.takeVector();
}

std::optional<LinkedRun> LinkGraph::runFrom(unsigned Root, bool Resumes) const {
  LinkedRun Run;
  SmallVector<const Definition *> Entries;
  for (const Definition &D : indexOf(Root).Definitions)
    if (!Resumes && isCalledElsewhere(Root, D))
      Run.Table.CalledElsewhere.insert(D.Key);
    else if (D.HasNoCaller && !D.RunsOnDevice && leadsToWork(D))
      Entries.push_back(&D);
  if (Entries.empty())
    return std::nullopt;
  const std::vector<unsigned> Members = programOf(Root, Run.Table);
  auto Crosses = [&](const Definition *D) {
    return any_of(
        concat<const LinkKey>(D->Uses, D->Siblings), [&](LinkKey Use) {
          const LinkTable::Target &Target = Run.Table.Targets[Use];
          return Target.Unit ? Target.Unit != 0U
                             : Members.size() > 1 && Overriders.contains(Use);
        });
  };
  // C is checked in no other run.
  if (none_of(Entries, Crosses) &&
      Units[Root].Work.WrittenIn != Language::HostC)
    return std::nullopt;
  if (none_of(Members, [&](unsigned Unit) { return Units[Unit].IsAsked; }))
    return std::nullopt;
  for (const unsigned Unit : Members) {
    Run.Units.push_back(Units[Unit].Work);
    Run.Weights.push_back(indexOf(Unit).Functions);
  }
  return Run;
}

std::vector<LinkedRun> LinkGraph::runs() const {
  std::vector<LinkedRun> Runs;
  for (const unsigned Root : Linkable)
    if (std::optional<LinkedRun> Run = runFrom(Root, /*Resumes=*/false))
      Runs.push_back(std::move(*Run));
  return Runs;
}

std::vector<LinkedRun> LinkGraph::runsBeyond(const StringSet<> &Full,
                                             StringSet<> &Entered) const {
  std::vector<LinkedRun> Runs;
  for (const unsigned Caller : Linkable) {
    if (!Full.contains(realPath(Units[Caller].Work.File)))
      continue;
    for (const LinkName &Need : indexOf(Caller).Needs)
      for (const unsigned Root : sourcesOf(Need, Caller))
        if (const Unit &Work = Units[Root].Work;
            Does.lookup(Need.Key).Launches &&
            Work.WrittenIn != Language::Cuda &&
            Entered.insert(realPath(Work.File)).second)
          if (std::optional<LinkedRun> Run = runFrom(Root, /*Resumes=*/true))
            Runs.push_back(std::move(*Run));
  }
  return Runs;
}

std::vector<std::pair<unsigned, const Definition *>>
LinkGraph::unusedFunctions() const {
  std::set<unsigned> InPrograms;
  for (const unsigned Main : Mains) {
    LinkTable Unused;
    if (const std::vector<unsigned> Members = programOf(Main, Unused);
        Members.size() > 1)
      InPrograms.insert(Members.begin(), Members.end());
  }
  std::vector<std::pair<unsigned, const Definition *>> Unused;
  // A kernel that a header offers is meant for the project's own programs, even
  // if they need nothing of its file.
  auto IsOfferedKernel = [&](const Definition &D) {
    return !InPrograms.empty() && D.RunsOnDevice && !D.Header.empty() &&
           D.Key != linkKeyOfC(D.Name);
  };
  for (const unsigned Unit : Linkable)
    for (const Definition &D : indexOf(Unit).Definitions)
      if ((InPrograms.count(Unit) || IsOfferedKernel(D)) && D.HasNoCaller &&
          !D.IsMain && !D.IsCalledUnnamed && !Needed.contains({Unit, D.Key}))
        Unused.emplace_back(Unit, &D);
  return Unused;
}

} // namespace cudalint
