//===- OverflowFaults.cpp - Arithmetic that leaves its type ---------------===//

#include "Faults/Overflow/OverflowFaults.h"
#include "Faults/Core/LargeScenario.h"
#include "Faults/Core/NearbyConditions.h"
#include "Faults/Judge/Judge.h"
#include "llvm/ADT/SetOperations.h"

namespace cudalint {

/// Unrolling repeats a place, and its first few suspects stand for the rest.
static constexpr unsigned SinksPerPlace = 6;
static constexpr uint32_t Varying = mark::Coordinate | mark::Iteration;

OverflowFaults::OverflowFaults(Queries &Ask)
    : Ask(Ask), Widen(Ask.shared<ExactValue>()) {}

bool OverflowFaults::isKnown(Term Operation) const {
  return KnownPlaces.contains(Widen.eventOf(Operation)->At);
}

/// The values that decide how large Operation gets where the sink is reached.
static llvm::SmallVector<Term> decidingValues(const Sink &To, Term Operation,
                                              const Launch *L) {
  llvm::SmallVector<Term> Values{Operation};
  if (L && Operation->has(Varying)) {
    for (unsigned Axis = 0; Axis < 3; ++Axis)
      if (Operation->has(mark::axis(Axis)))
        Values.append({L->Size.Grid[Axis], L->Size.Block[Axis]});
    for (Term Condition : conditionsOf(To.Use->When))
      if (Condition->has(Operation->Marks & Varying))
        Values.push_back(Condition);
  }
  return Values;
}

/// The events before Order that compute Operation, the last first.
static llvm::SmallVector<const Arithmetic *, 2>
placesOf(Term Operation, const Timeline &Line, size_t Order) {
  llvm::SmallVector<const Arithmetic *, 2> Places;
  llvm::SmallPtrSet<const clang::Stmt *, 4> Seen;
  auto Consider = [&](size_t I) {
    if (const auto *A = Line.at<Arithmetic>(I);
        A && A->Result->formula() == Operation && Seen.insert(A->At).second)
      Places.push_back(A);
  };
  for (size_t I = Order; I-- > 0;)
    Consider(I);
  // The later ones follow, since one fix should mend them all.
  for (size_t I = Order; !Places.empty() && I < Line.Events.size(); ++I)
    Consider(I);
  return Places;
}

void OverflowFaults::add(SearchRange Within, const Followed &F, const Sink &To,
                         Term Operation, Valuation Witness, const Scenario *S,
                         llvm::ArrayRef<Term> Conditions) {
  const std::optional<Wide> Value = Witness.value(Widen.wide(Operation));
  // What follows from a deeper overflow is left to that one.
  if (!Value || Widen.blame(To.Value, Witness) != Operation)
    return;
  auto FailsIn = [&](const Scenario &Other) {
    return bool(Ask.findThread(*F.Site, Other, Conditions));
  };
  Counterexample C{Obligation::Kind::Overflow, Witness, F.Site, S};
  if (S)
    C.FailsIn = FailsIn;
  C.Operation = Operation;
  C.Guards = {To.Value};
  C.Demand = decidingValues(To, Operation, F.Site);
  if (F.Site && To.Kind == Sink::Sort::Index &&
      !liveInputs(C.Demand, Witness).empty()) {
    C.ElementBytes = To.Bytes;
    C.Size = To.Memory->Size ? To.Memory->Size : Widen.wide(To.Value);

    C.Supply = {F.Site->Size.Grid[0], F.Site->Size.Grid[1],
                F.Site->Size.Grid[2], To.Memory->Size};
  }
  const Decision Level = decide(Ask, C);
  if (Level.isRemote())
    return;
  OverflowFault Fault{Level,   To,     Operation, *Value, {},
                      nullptr, F.Site, {},        {}};
  if (F.Site) {
    Fault.Places = placesOf(Operation, *F.Site->Run, To.Use->Order);
    Fault.Function = F.Site->Run->Kernel;
  }
  if (Fault.Places.empty()) {
    Fault.Places =
        placesOf(Operation, *F.Entry, (F.Site ? F.Site : To.Use)->Order);
    Fault.Function = F.Entry->Function;
  }
  if (Fault.Places.empty())
    return;
  // Each device function has variables of its own to widen.
  if (F.Site && !Level.isCertain())
    llvm::erase_if(Fault.Places,
                   [&, First = Fault.Places.front()](const Arithmetic *Place) {
                     return Place->Within != First->Within;
                   });
  // An excused fault leaves its place to a certain one that may follow.
  for (const Arithmetic *Place : Fault.Places)
    if (Level.isCertain() || Within == SearchRange::Any)
      KnownPlaces.insert(Place->At);
  Fault.Chosen = liveInputs(C.Demand, Witness);
  Fault.Witness = std::move(Witness);
  Faults[unsigned(Within)]->push_back(std::move(Fault));
}

/// Whether Operation is what strict mode asks about. The global index and the
/// grid's stride count only where the source goes on to widen them.
bool OverflowFaults::isProductOfInputs(const Sink &To, Term Operation,
                                       const Launch *L) {
  if (!Operation->is(Op::Mul) && !Operation->is(Op::Shl))
    return false;
  bool HasInput = false;
  walk(Operation, mark::Input, [&](Term T) {
    const bool IsExtent =
        L && (llvm::is_contained(L->Size.Block, T) ||
              (llvm::is_contained(L->Size.Grid, T) &&
               (L->Assumed || !withoutCasts(T)->is(Op::Symbol))));
    HasInput |= !IsExtent && T->is(Op::Symbol) && T->has(mark::Input);
    return !IsExtent && !T->is(Op::Opaque);
  });
  // An offset or a size is widened whether or not the source says so.
  if (HasInput && (To.Kind == Sink::Sort::Index || To.Kind == Sink::Sort::Size))
    return true;
  return (HasInput || Operation->has(mark::Block)) &&
         Widen.isWidened(Operation);
}

void OverflowFaults::searchHost(const EntryPoint &Entry, SearchRange Within,
                                Budget &Work) {
  auto Find = [&](const Sink &To, llvm::ArrayRef<Term> Conditions) {
    Preference Prefer;
    Prefer.LastIteration = true;
    // A square overflows from the first, and one with a divided factor later.
    for (const Wide Size : {Wide(1) << 16, OrdinarySize}) {
      if (Within == SearchRange::Any)
        Prefer.Input = [Size](Term) { return Size; };
      if (Answer Found = Ask.findOnHost({To.Use->When}, Conditions, Prefer);
          Found || Within == SearchRange::Ordinary)
        return Found;
    }
    return Answer();
  };
  // Calls and turns repeat a place, and its first few operations stand for all.
  llvm::DenseMap<const clang::Stmt *, unsigned> Asked;
  for (const Sink &To : sinksOf(Ask.Record, Entry)) {
    Work.startLaunch();
    for (const ExactValue::Step &Step : Widen.operationsOf(To.Value)) {
      Term Operation = Step.Operation;
      if (isKnown(Operation) || Operation->has(mark::Opaque))
        continue;
      llvm::SmallVector<Term> Conditions;
      if (Within == SearchRange::Ordinary)
        Conditions.push_back(isDefault(Ask.Terms, Operation));
      else
        Conditions.push_back(
            Ask.Terms.boolean(isProductOfInputs(To, Operation, nullptr)));
      if (Conditions.front()->isFalse() ||
          ++Asked[Widen.eventOf(Operation)->At] > SinksPerPlace ||
          Work.isSpent())
        continue;
      llvm::append_range(Conditions, overflowConditions(Ask, To, Step));
      if (Within == SearchRange::Any)
        for (Term Input : valueInputs(To.Value))
          Conditions.push_back(Ask.Terms.between(Input, 1, INT32_MAX));
      if (Answer Found = Find(To, Conditions))
        add(Within, {&Entry, nullptr}, To, Operation, std::move(Found.Witness));
    }
  }
}

void OverflowFaults::searchOrdinary(const Followed &F, const Scenario &S,
                                    Budget &Work) {
  const Launch &L = *F.Site;
  const InputSet &Pinned = Ask.makerFor(L).sizeInputs();
  OverflowSuspects(Ask, *L.Run, S)
      .forEach(SinksPerPlace, [&](const Sink &To, Term Operation,
                                  llvm::ArrayRef<Term> Conditions) {
        if (isKnown(Operation) ||
            !llvm::set_is_subset(
                liveInputs(decidingValues(To, Operation, &L), S.FixedInputs),
                Pinned))
          return true;
        if (Answer Found = Ask.findThread(L, S, Conditions))
          add(SearchRange::Ordinary, F, To, Operation, std::move(Found.Witness),
              &S, Conditions);
        return !Work.isSpent();
      });
}

void OverflowFaults::searchHuge(const Followed &F, Budget &Work) {
  const Launch &L = *F.Site;
  ScenarioMaker Maker = Ask.makerFor(L);
  if (auto Nearby = nearbyConditions(Maker.Relevant, L.values()))
    Maker.Relevant = std::move(*Nearby);
  const std::vector<ScenarioRequest> Ordinary = Maker.ordinaryRequests();
  ScenarioRequest Request =
      Ordinary.empty() ? ScenarioRequest() : Ordinary.front();
  Request.Kind = Scenario::Sort::Special;
  Request.Largest = INT64_MAX;
  Request.LastIteration = true;
  // Just past 2^32 as a product of four, three, two and one inputs, and the
  // most that an int grid takes.
  for (const Wide Wanted :
       {Wide(320), Wide(2048), Wide(81920), Wide(1) << 30, Wide(3) << 31}) {
    Request.Values = {Wanted};
    const std::optional<Scenario> S =
        Work.isSpent() ? std::nullopt : Maker.make(Request);
    if (!S)
      continue;
    OverflowSuspects(Ask, *L.Run, *S)
        .forEach(1, [&](const Sink &To, Term Operation,
                        llvm::ArrayRef<Term> OnPath) {
          if (!isProductOfInputs(To, Operation, &L))
            return true;
          if (const auto Places = placesOf(Operation, *L.Run, To.Use->Order);
              Places.empty() ? isKnown(Operation)
                             : KnownPlaces.contains(Places.front()->At))
            return true;
          // With every input pinned, the question is linear.
          Scenario Pinned = *S;
          for (Term Input : valueInputs(Operation))
            if (!Pinned.FixedInputs.isSet(Input))
              Pinned.FixedInputs.set(Input, std::min(Wanted, Input->Info->Max));
          if (Answer Found = Ask.findThread(L, Pinned, OnPath))
            add(SearchRange::Any, F, To, Operation, std::move(Found.Witness));
          return !Work.isSpent();
        });
  }
}

llvm::ArrayRef<OverflowFault> OverflowFaults::of(SearchRange Within) {
  std::optional<std::vector<OverflowFault>> &Found = Faults[unsigned(Within)];
  if (Found)
    return *Found;
  // A certain fault claims its place first.
  if (Within == SearchRange::Any)
    (void)of(SearchRange::Ordinary);
  Found.emplace();
  constexpr uint64_t PerSink = 300'000, OnHost = 2'500'000;
  Budget HostWork(Ask, "search for overflows", PerSink, OnHost);
  for (const EntryPoint &Entry : Ask.Record.Entries)
    searchHost(Entry, Within, HostWork);
  Budget Work(Ask, "search for overflows", PerSink * 5, OnHost * 2);
  for (const Followed &F : Ask.launches()) {
    Work.startLaunch();
    if (Within == SearchRange::Any) {
      searchHuge(F, Work);
      continue;
    }
    const llvm::ArrayRef<Scenario> Usual = Ask.scenarios(*F.Site);
    Work.startLaunch();
    for (const Scenario &S : Usual)
      if (!Work.isSpent())
        searchOrdinary(F, S, Work);
    if (F.Site->Assumed || Work.isSpent())
      continue;
    if (const std::optional<ScenarioRequest> Large = largeRequest(Ask, *F.Site))
      if (const std::optional<Scenario> S = Ask.makerFor(*F.Site).make(*Large))
        searchOrdinary(F, *S, Work);
  }
  return *Found;
}

} // namespace cudalint
