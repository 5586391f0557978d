//===- StreamRaces.cpp - Memory used while work on it may still run -------===//

#include "Faults/Streams/StreamRaces.h"
#include "Cuda/Recognizers.h"
#include "Faults/Core/HostPaths.h"
#include "llvm/ADT/MapVector.h"

namespace cudalint {

namespace {

using Party = StreamRace::Party;
using Sort = StreamStep::Sort;

class RaceSearch {
public:
  RaceSearch(Queries &Ask, const EntryPoint &Entry, Budget &Work)
      : Ask(Ask), Entry(Entry), Work(Work), Steps(stepsOf(Ask.Record, Entry)),
        Parties(Steps.size()) {
    llvm::DenseSet<Path> Seen;
    for (const StreamStep &S : Steps)
      if (S.Kind != Sort::Touch)
        for (Path P = S.By->When; P && Seen.insert(P).second; P = P->Parent)
          if (P->Iteration)
            OrderedIterations.insert(P->Iteration);
  }

  void run(std::vector<StreamRace> &Races) {
    llvm::MapVector<const Region *, StreamRace> Possible;
    for (size_t First = 0; First < Steps.size() && !isSpent(); ++First)
      if (Steps[First].Kind == Sort::Work ||
          Steps[First].Kind == Sort::StagedWork)
        if (std::optional<StreamRace> Race = raceWith(First)) {
          const Region *Memory = Race->Earlier.Use.Memory;
          if (!Race->Where.Level.isCertain()) {
            Possible.try_emplace(Memory, std::move(*Race));
          } else {
            Settled.insert(Memory);
            Races.push_back(std::move(*Race));
          }
        }
    for (auto &[Memory, Race] : Possible)
      if (!Settled.contains(Memory))
        Races.push_back(std::move(Race));
  }

private:
  bool isSpent() {
    constexpr uint64_t MaxVisits = 4'000'000;
    if (Visits < MaxVisits)
      return Work.isSpent();
    Ask.Record.BoundsHit["stream order steps"] = 1;
    return true;
  }

  /// A kernel with volatile accesses or system-wide atomics may hand its
  /// results over while it runs.
  bool signals(const KernelRun &Run) {
    auto [Known, IsNew] = Signalling.try_emplace(&Run);
    if (IsNew)
      Known->second =
          llvm::any_of(Run.all<Barrier>(),
                       [](const Barrier *B) {
                         return B->Name.contains("fence_system");
                       }) ||
          llvm::any_of(Run.all<Access>(), [&](const Access *A) {
            return isGlobal(A->Memory->In) &&
                   (A->Volatile || nameOf(A->Through).ends_with("_system"));
          });
    return Known->second;
  }

  /// Pageable memory is staged before a copy returns.
  static bool canRace(const Region &Memory) {
    return isGlobal(Memory.In) || Memory.In == Space::Constant ||
           Memory.Registered;
  }

  llvm::SmallVector<Party, 0> collect(const StreamStep &S) {
    llvm::SmallVector<Party, 0> Found;
    const unsigned Order = S.By->Order;
    for (const MemoryUse &Use : Ask.shared<MemoryUses>().of(Entry, Order))
      if (canRace(*Use.Memory) && !(Use.Site && signals(*Use.Site->Run)))
        Found.push_back({Use, S.Stream});
    const auto *R = Entry.at<Release>(Order);
    const auto *O = Entry.at<Ordering>(Order);
    if (S.Kind <= Sort::Work && (R || O))
      if (const Region *Memory =
              Ask.Record.regionOf(R ? R->Pointer : O->Marker, S.By->When);
          Memory && Memory->Size)
        Found.push_back({{S.By, Memory, S.By->When, Mode::Write,
                          Ask.Terms.constant(0), Memory->Size},
                         S.Stream,
                         R,
                         O != nullptr});
    return Found;
  }

  llvm::ArrayRef<Party> partiesOf(size_t Index) {
    if (!Parties[Index])
      Parties[Index] = collect(Steps[Index]);
    return *Parties[Index];
  }

  /// A use after a release, and the host's use of device memory, are wrong in
  /// any order.
  bool conflict(const Party &Earlier, const Party &Later) const {
    const MemoryUse &A = Earlier.Use, &B = Later.Use;
    if (A.Memory != B.Memory || Earlier.Releases ||
        Settled.contains(A.Memory) ||
        (A.How == B.How && A.How != Mode::Write) ||
        (Later.Stream.is(StreamId::Sort::Host) && isDeviceOnly(A.Memory->In) &&
         !Later.Releases))
      return false;
    // Each GPU has its own copy of a `__device__` variable.
    if (isDeviceOnly(A.Memory->In) && A.Memory->Declaration &&
        isSameDevice(Earlier.Stream.Device, Later.Stream.Device) != true)
      return false;
    const bool SameValue = A.Touch && B.Touch && A.How == B.How &&
                           A.Touch->Value && A.Touch->Value == B.Touch->Value &&
                           A.Touch->Value->isConstant();
    const bool SameCopy =
        A.Transfer && B.Transfer && A.How == B.How &&
        A.Transfer->From.Pointer &&
        A.Transfer->From.Pointer == B.Transfer->From.Pointer &&
        A.Transfer->To.Pointer == B.Transfer->To.Pointer;
    return !SameValue && !SameCopy;
  }

  /// A step on the way counts unless its path excludes that of the pair.
  bool isOrdered(size_t First, size_t Second) {
    const Path A = Steps[First].By->When, B = Steps[Second].By->When;
    Successors After(Steps[First]);
    for (size_t I = First + 1; I < Second && !After.isFinished(); ++I, ++Visits)
      if (const Path P = Steps[I].By->When;
          Steps[I].Kind != Sort::Touch && !excludes(P, A) && !excludes(P, B))
        After.advance(Steps[I], begins(P, A) || begins(P, B));
    return After.includes(Steps[Second]);
  }

  std::optional<Overlap> overlapOf(const MemoryUse &A, const MemoryUse &B) {
    // Only the first of a loop's summarised turns directly follows what the
    // trace has before it.
    llvm::SmallVector<Term> Given;
    for (Path P : {A.When, B.When})
      for (; P; P = P->Parent)
        if (OrderedIterations.contains(P->Iteration))
          Given.push_back(Ask.Terms.is(P->Iteration, 0));
    // The conditions of a loop that only touches memory decide nothing.
    Path Decides = B.When;
    for (Path P = B.When; P; P = P->Parent)
      if (P->Iteration && !OrderedIterations.contains(P->Iteration))
        Decides = P->Parent;
    return findOverlap(Ask, A, B, Given, Decides);
  }

  std::optional<StreamRace> raceBetween(size_t First, size_t Second) {
    bool Unordered = false;
    for (const Party &Earlier : partiesOf(First))
      for (const Party &Later : partiesOf(Second)) {
        ++Visits;
        if (!conflict(Earlier, Later) ||
            excludes(Earlier.Use.When, Later.Use.When))
          continue;
        if (isSpent() ||
            (!std::exchange(Unordered, true) && isOrdered(First, Second)))
          return std::nullopt;
        if (std::optional<Overlap> Where = overlapOf(Earlier.Use, Later.Use))
          return StreamRace{
              Earlier, Later, std::move(*Where),
              llvm::any_of(llvm::ArrayRef(Steps).slice(First, Second - First),
                           [&](const StreamStep &S) {
                             return S.Kind == Sort::AwaitDevice &&
                                    !S.Stream.mayShareDevice(Earlier.Stream);
                           })};
      }
    return std::nullopt;
  }

  /// Steps that happen whenever the work does rule most pairs out in one pass.
  std::optional<StreamRace> raceWith(size_t First) {
    const Path When = Steps[First].By->When;
    Successors Surely(Steps[First]);
    std::optional<StreamRace> Possible;
    for (size_t Second = First + 1;
         Second < Steps.size() && !Surely.isFinished(); ++Second, ++Visits) {
      const StreamStep &S = Steps[Second];
      if (S.Kind <= Sort::AwaitedWork && !Surely.includes(S))
        if (std::optional<StreamRace> Race = raceBetween(First, Second)) {
          if (Race->Where.Level.isCertain())
            return Race;
          if (!Possible)
            Possible = std::move(Race);
        }
      if (begins(S.By->When, When))
        Surely.advance(S, /*Sure=*/true);
    }
    return Possible;
  }

  Queries &Ask;
  const EntryPoint &Entry;
  Budget &Work;
  const std::vector<StreamStep> Steps;
  std::vector<std::optional<llvm::SmallVector<Party, 0>>> Parties;
  llvm::DenseSet<Term> OrderedIterations;
  llvm::DenseSet<const Region *> Settled;
  llvm::DenseMap<const KernelRun *, bool> Signalling;
  uint64_t Visits = 0;
};

} // namespace

std::vector<StreamRace> findStreamRaces(Queries &Ask) {
  std::vector<StreamRace> Races;
  Budget Work(Ask, "stream order questions");
  for (const EntryPoint &Entry : Ask.Record.Entries) {
    Work.startLaunch();
    RaceSearch(Ask, Entry, Work).run(Races);
  }

  return Races;
}

} // namespace cudalint
