//===- OverflowFaults.cpp - Arithmetic that leaves its type ---------------===//

#include "Faults/Overflow/OverflowFaults.h"
#include "Faults/Core/LargeScenario.h"
#include "Faults/Core/NearbyConditions.h"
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

/// The inputs that decide how large Operation gets where the sink is reached.
static InputSet decidingInputs(const Sink &To, Term Operation, const Launch *L,
                               const Valuation &V) {
  llvm::SmallVector<Term> Values{Operation};
  if (L && Operation->has(Varying)) {
    for (unsigned Axis = 0; Axis < 3; ++Axis)
      if (Operation->has(mark::axis(Axis)))
        Values.append({L->Size.Grid[Axis], L->Size.Block[Axis]});
    for (Term Condition : conditionsOf(To.Use->When))
      if (Condition->has(Operation->Marks & Varying))
        Values.push_back(Condition);
  }
  return liveInputs(Values, V);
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

/// Whether an operand still holds the seed of a minimum or a maximum, since the
/// loop that lowers or raises it was taken not to run.
static bool hasSeed(Term Operation, const Valuation &V) {
  return llvm::any_of(Operation->operands(), [&](Term T) {
    return withoutCasts(T)->is(Op::Select) &&
           T->has(mark::Choice | mark::PartlyOpaque) && T->Ty.Signed &&
           (V.range(T).is(T->Ty.max()) || V.range(T).is(T->Ty.min()));
  });
}

void OverflowFaults::add(Tier Level, const Followed &F, const Sink &To,
                         Term Operation, Valuation Witness) {
  const std::optional<Wide> Value = Witness.value(Widen.wide(Operation));
  // What follows from a deeper overflow is left to that one.
  if (!Value || Widen.blame(To.Value, Witness) != Operation ||
      hasSeed(Operation, Witness))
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
  if (F.Site && Level == Tier::Possible)
    llvm::erase_if(Fault.Places,
                   [&, First = Fault.Places.front()](const Arithmetic *Place) {
                     return Place->Within != First->Within;
                   });
  for (const Arithmetic *Place : Fault.Places)
    KnownPlaces.insert(Place->At);
  Fault.Inputs = decidingInputs(To, Operation, F.Site, Witness);
  Fault.Witness = std::move(Witness);
  Faults[unsigned(Level)]->push_back(std::move(Fault));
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

void OverflowFaults::searchHost(const EntryPoint &Entry, Tier Level,
                                Budget &Work) {
  Preference Prefer;
  Prefer.LastIteration = true;
  if (Level == Tier::Possible)
    Prefer.Input = [](Term) { return Wide(1) << 16; };
  // Calls and turns repeat a place, and its first few operations stand for all.
  llvm::DenseMap<const clang::Stmt *, unsigned> Asked;
  for (const Sink &To : sinksOf(Ask.Record, Entry)) {
    Work.startLaunch();
    for (const ExactValue::Step &Step : Widen.operationsOf(To.Value)) {
      Term Operation = Step.Operation;
      if (isKnown(Operation) || Operation->has(mark::Opaque))
        continue;
      llvm::SmallVector<Term> Conditions;
      if (Level == Tier::Certain)
        Conditions.push_back(isDefault(Ask.Terms, Operation));
      else
        Conditions.push_back(
            Ask.Terms.boolean(isProductOfInputs(To, Operation, nullptr)));
      if (Conditions.front()->isFalse() ||
          ++Asked[Widen.eventOf(Operation)->At] > SinksPerPlace ||
          Work.isSpent())
        continue;
      llvm::append_range(Conditions, overflowConditions(Ask, To, Step));
      if (Level == Tier::Possible)
        for (Term Input : valueInputs(To.Value))
          Conditions.push_back(Ask.Terms.between(Input, 1, INT32_MAX));
      if (Answer Found = Ask.findOnHost({To.Use->When}, Conditions, Prefer))
        add(Level, {&Entry, nullptr}, To, Operation, std::move(Found.Witness));
    }
  }
}

/// Whether ordinary inputs, which the program ties together, make the witness.
static bool isOrdinaryFault(ExactValue &Widen, const Sink &To, Term Operation,
                            const Launch &L, const Valuation &V) {
  const InputSet Deciding = decidingInputs(To, Operation, &L, V);
  if (Deciding.empty())
    return true;
  // To narrow an input is to say that it is small.
  if (To.Kind != Sink::Sort::Index || L.Assumed ||
      (Operation->is(Op::Cast) && !Operation->has(Varying)))
    return false;
  Term Size = To.Memory->Size;
  InputSet Tied =
      liveInputs({L.Size.Grid[0], L.Size.Grid[1], L.Size.Grid[2], Size}, V);
  const Interval Extent = V.range(Size ? Size : Widen.wide(To.Value));
  return llvm::set_is_subset(Deciding, Tied) &&
         llvm::set_is_subset(liveInputs(To.Value, V), Tied) &&
         Extent.within({0, OrdinarySize * To.Bytes});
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
                decidingInputs(To, Operation, &L, S.FixedInputs), Pinned))
          return true;
        Answer Found = Ask.findThread(L, S, Conditions);
        if (Found && isOrdinaryFault(Widen, To, Operation, L, Found.Witness) &&
            Ask.holdsForUsualBlocks(L, S, [&](const Scenario &Other) {
              return bool(Ask.findThread(L, Other, Conditions));
            }))
          add(Tier::Certain, F, To, Operation, std::move(Found.Witness));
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
            add(Tier::Possible, F, To, Operation, std::move(Found.Witness));
          return !Work.isSpent();
        });
  }
}

llvm::ArrayRef<OverflowFault> OverflowFaults::of(Tier Level) {
  std::optional<std::vector<OverflowFault>> &Found = Faults[unsigned(Level)];
  if (Found)
    return *Found;
  // A certain fault claims its place first.
  if (Level == Tier::Possible)
    (void)of(Tier::Certain);
  Found.emplace();
  constexpr uint64_t PerSink = 300'000, OnHost = 2'500'000;
  Budget HostWork(Ask, "search for overflows", PerSink, OnHost);
  for (const EntryPoint &Entry : Ask.Record.Entries)
    searchHost(Entry, Level, HostWork);
  Budget Work(Ask, "search for overflows", PerSink * 5, OnHost * 2);
  for (const Followed &F : Ask.launches()) {
    Work.startLaunch();
    if (Level == Tier::Possible) {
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
