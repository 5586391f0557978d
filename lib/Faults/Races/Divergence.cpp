//===- Divergence.cpp - Barriers that only some threads reach -------------===//

#include "Faults/Races/Divergence.h"
#include "Cuda/Architectures.h"
#include "Faults/Core/HostPaths.h"
#include "Faults/Judge/Judge.h"
#include "Faults/Races/SkippedWrites.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace cudalint {

namespace {

/// Asks about one barrier in one scenario.
class BarrierSearch {
public:
  BarrierSearch(Queries &Ask, const Launch &L, const Scenario &S,
                const Barrier &Point, Apart Distance)
      : Pair(Ask, L, S, Distance), Point(Point), Terms(Ask.Terms),
        Way(Pair, Point.When) {}

  /// A thread that goes past the barrier, or waits at another.
  std::optional<Divergence> findBypass();
  /// A thread that has returned before the barrier.
  std::optional<Divergence> findEarlyReturn(Budget &Work);

private:
  llvm::SmallVector<std::pair<const ThreadExit *, Term>> exits();
  Term hasWorkLeft();
  Term meetsElsewhere();
  Divergence describe(const Valuation &Witness);
  const Guard *branchBetween(const TwoThreads &Threads) const;

  ThreadPair Pair;
  const Barrier &Point;
  TermPool &Terms;
  Reach Way;
};

} // namespace

/// Each exit before the barrier that only some threads take, with a condition
/// that holds at least for those.
llvm::SmallVector<std::pair<const ThreadExit *, Term>> BarrierSearch::exits() {
  const llvm::SmallVector<Term> Iterations = Pair.iterationsIn(Way.Conditions);
  const uint32_t Varying =
      Pair.Distance == Apart::Blocks ? mark::Coordinate : mark::Thread;
  llvm::SmallVector<std::pair<const ThreadExit *, Term>> Exits;
  for (const ThreadExit *Exit : Pair.L.Run->all<ThreadExit>()) {
    llvm::SmallVector<Term> Conditions = Reach(Pair, Exit->When).Conditions;
    if (Exit->Order > Point.Order ||
        llvm::none_of(Conditions, [&](Term T) { return T->has(Varying); }))
      continue;
    // A failed assertion on data is no way out that a program plans for.
    if (Exit->Traps &&
        llvm::any_of(Conditions, [](Term T) { return T->has(mark::Opaque); }))
      continue;
    llvm::erase_if(Conditions, [&](Term T) {
      return !llvm::all_of(Pair.iterationsIn(T), [&](Term Iteration) {
        return llvm::is_contained(Iterations, Iteration);
      });
    });
    Exits.push_back({Exit, Terms.all(Conditions)});
  }
  return Exits;
}

/// Whether the second lane stores or waits anywhere once the two have parted. A
/// warp operation does not wait for lanes that only go on to exit, as in a last
/// `if (i < n) { v = __shfl_up_sync(~0u, v, 1); out[i] = v; }`.
Term BarrierSearch::hasWorkLeft() {
  constexpr size_t MaxPaths = 24;
  const KernelRun &Run = *Pair.L.Run;
  llvm::SmallSetVector<Path, 8> Paths;
  for (size_t I = 0; I < Run.Events.size() && Paths.size() < MaxPaths; ++I) {
    const Event *E = Run.Events[I].Data.get();
    const auto *A = Run.at<Access>(I);
    const auto *B = Run.at<Barrier>(I);
    const bool IsWork = (A && A->writes() && A->Memory->In != Space::Local) ||
                        (B && B->Among != Scope::Gap);
    // An earlier event counts if it stands in the other arm of a branch.
    if (IsWork && !begins(Point.When, E->When) &&
        (I > Point.Order || excludes(E->When, Point.When)))
      Paths.insert(E->When);
  }
  Term Any = Terms.boolean(false);
  for (Path P : Paths) {
    llvm::SmallVector<Term> Conditions = conjunctsOf(Terms, conditionsOf(P));
    llvm::erase_if(Conditions,
                   [](Term T) { return T->has(mark::PartlyOpaque); });
    Any = Terms.either(Any, Pair.other(Terms.all(Conditions)));
  }
  return Any;
}

/// Whether the second lane has a warp operation of the same kind to itself.
/// Since Volta, such operations meet although they stand in different branches,
/// if they have the same mask.
Term BarrierSearch::meetsElsewhere() {
  llvm::SmallPtrSet<Path, 8> Seen;
  Term Meets = Terms.boolean(false);
  for (const Barrier *B : Pair.L.Run->all<Barrier>()) {
    if (B->Among != Scope::Warp || B->Name != Point.Name ||
        begins(B->When, Point.When) || begins(Point.When, B->When) ||
        !Seen.insert(B->When).second)
      continue;
    llvm::SmallVector<Term> Conditions =
        conjunctsOf(Terms, conditionsOf(B->When));
    llvm::erase_if(Conditions, [](Term T) { return !T->has(mark::Thread); });
    Term Reached = Terms.all(Conditions);
    Term Instead = Terms.both(Pair.other(Reached), Terms.negate(Reached));
    if (Point.Mask && B->Mask && !Point.Mask->has(mark::PartlyOpaque) &&
        !B->Mask->has(mark::PartlyOpaque))
      Instead =
          Terms.both(Instead, Terms.equal(Point.Mask, Pair.other(B->Mask)));
    Meets = Terms.either(Meets, Instead);
  }
  return Meets;
}

/// The outermost branch before the barrier that the threads take differently.
const Guard *BarrierSearch::branchBetween(const TwoThreads &Threads) const {
  llvm::SmallVector<Term> Failed = conjunctsOf(Terms, conditionsOf(Point.When));
  llvm::erase_if(Failed,
                 [&](Term T) { return !Threads.Second.range(T).is(0); });
  const Guard *Found = nullptr;
  for (const Guard *G : Pair.L.Run->all<Guard>()) {
    if (G->Order > Point.Order || Failed.empty())
      break;
    const std::optional<Wide> A = Threads.First.value(G->Condition),
                              B = Threads.Second.value(G->Condition);
    Term Test = G->Condition->is(Op::Not) ? G->Condition->Ops[0] : G->Condition;
    Term Cause =
        Failed.front()->is(Op::Not) ? Failed.front()->Ops[0] : Failed.front();
    if (A && B && A != B && (contains(Test, Cause) || contains(Cause, Test)) &&
        !isDead(G->When, Threads.Second))
      Found = G;
  }
  return Found;
}

Divergence BarrierSearch::describe(const Valuation &Witness) {
  Divergence D{&Pair.L,
               &Point,
               Pair.split(Witness),
               {},
               liveInputs(Way.Conditions, Witness)};
  D.Branch = branchBetween(D.Threads);
  for (Term Condition : Way.Conditions)
    if (!D.Threads.Second.holds(Condition))
      D.Unmet.push_back(Condition);
  return D;
}

std::optional<Divergence> BarrierSearch::findBypass() {
  llvm::SmallVector<Term> Conditions = Way.Conditions;
  Conditions.push_back(Terms.negate(Pair.other(Terms.all(Way.Conditions))));
  for (const auto &[Exit, HasLeft] : exits())
    Conditions.push_back(Terms.negate(Pair.other(HasLeft)));
  if (Point.Among == Scope::Warp)
    Conditions.append(
        {Pair.isNamedBy(Point), Terms.negate(meetsElsewhere()), hasWorkLeft()});
  const Answer Found = Pair.exists() ? Pair.find(Conditions) : Answer();
  return Found ? std::optional(describe(Found.Witness)) : std::nullopt;
}

std::optional<Divergence> BarrierSearch::findEarlyReturn(Budget &Work) {
  std::optional<Divergence> Harmless;
  for (const auto &[Exit, HasLeft] : exits()) {
    if (Exit->Traps || !Pair.exists() || Work.isSpent())
      continue;
    llvm::SmallVector<Term> Conditions = Way.Conditions;
    Conditions.append({Pair.other(HasLeft),
                       Terms.negate(Pair.other(Terms.all(Way.Conditions)))});
    const Answer Found = Pair.find(Conditions);
    if (!Found)
      continue;
    const std::optional<MissingWrite> Missing =
        Pair.Distance == Apart::Threads
            ? findMissingWrite(Pair, *Exit, HasLeft, Point, Work)
            : std::nullopt;
    Divergence D = describe(Missing ? Missing->Witness : Found.Witness);
    D.Exit = Exit;
    if (Missing) {
      D.Unwritten = Missing->Read;
      D.SkippedWrite = Missing->Write;
      return D;
    }
    if (!Harmless)
      Harmless = std::move(D);
  }
  return Harmless;
}

/// Where the threads that a barrier waits for lie.
static llvm::SmallVector<Apart, 2> partners(const Barrier &B) {
  if (B.Among == Scope::Warp && (B.Mask || B.Width))
    return {Apart::Lanes};
  if (B.Among == Scope::Grid)
    return {Apart::Threads, Apart::Blocks};
  if (B.Among == Scope::Block || B.Among == Scope::Cluster)
    return {Apart::Threads};
  return {};
}

static bool variesIn(Path P, uint32_t Marks) {
  return llvm::any_of(conditionsOf(P), [&](Term T) { return T->has(Marks); });
}

/// The gravest divergence at Point, in any scenario.
static std::optional<Divergence> examine(Queries &Ask, const Launch &L,
                                         const Barrier &Point, Apart Distance,
                                         Budget &Work) {
  auto Find = [&](const Scenario &S) {
    BarrierSearch Look(Ask, L, S, Point, Distance);
    std::optional<Divergence> D = Look.findBypass();
    return D || Point.Among == Scope::Warp ? D : Look.findEarlyReturn(Work);
  };
  std::optional<Divergence> Gravest;
  for (const Scenario *S : pairingScenarios(Ask, L)) {
    std::optional<Divergence> D =
        isDead(Point.When, S->FixedInputs) ? std::nullopt : Find(*S);
    if (!D)
      continue;
    auto FailsIn = [&](const Scenario &Other) {
      const std::optional<Divergence> Again = Find(Other);
      return Again &&
             (!Again->Exit || Again->Unwritten || (D->Exit && !D->Unwritten));
    };
    Counterexample C{Obligation::Kind::Barrier, D->Threads.First, &L, S};
    C.First = &D->Threads.First;
    C.Second = &D->Threads.Second;
    C.Demand = D->Unmet;
    C.Supply = llvm::to_vector_of<Term>(
        llvm::concat<const Term>(L.Size.Grid, L.Size.Block));
    C.HasReturned = D->Exit;
    C.SkipsWrite = D->Unwritten;
    C.FailsIn = FailsIn;
    D->Level = decide(Ask, C);
    if (!Gravest || D->Level < Gravest->Level)
      Gravest = std::move(D);
    if (Gravest->Level.isCertain())
      break;
  }
  return Gravest;
}

Divergences::Divergences(Queries &Ask) {
  constexpr unsigned MaxQuestionsPerLaunch = 12, MaxQuestions = 36;
  Budget Work(Ask, "barrier queries", 700'000, 2'500'000);
  llvm::MapVector<uint64_t, Divergence> ByCause;
  llvm::DenseMap<uint64_t, unsigned> Asked;
  for (const Followed &F : Ask.launches()) {
    Work.startLaunch();
    llvm::DenseMap<uint64_t, unsigned> AskedNow;
    for (const Barrier *B : F.Site->Run->all<Barrier>())
      for (const Apart Distance : partners(*B)) {
        const uint64_t Place = placeKey(*B);
        if (!variesIn(B->When,
                      Distance == Apart::Blocks ? mark::Block : mark::Thread) ||
            ++AskedNow[Place] > MaxQuestionsPerLaunch ||
            ++Asked[Place] > MaxQuestions || Work.isSpent())
          continue;
        std::optional<Divergence> D = examine(Ask, *F.Site, *B, Distance, Work);
        if (!D)
          continue;
        if (D->Level.isCertain())
          Asked[Place] = MaxQuestions;
        const uint64_t Cause = D->Exit     ? placeKey(*D->Exit)
                               : D->Branch ? placeKey(*D->Branch)
                                           : Place;
        const auto [Entry, IsNew] = ByCause.try_emplace(Cause, *D);
        if (!IsNew && D->Level < Entry->second.Level)
          Entry->second = std::move(*D);
      }
  }
  llvm::append_range(All, llvm::make_second_range(ByCause));
}

} // namespace cudalint
