//===- LimitFaults.cpp - Values for which a launch is refused -------------===//

#include "Faults/Launch/LimitFaults.h"
#include "Faults/Core/NearbyConditions.h"
#include "Faults/Judge/Judge.h"
#include "Faults/Launch/CeilDiv.h"
#include "llvm/ADT/MapVector.h"

namespace cudalint {

namespace {

/// The questions about one rule of one launch.
class RuleSearch {
public:
  RuleSearch(Queries &Ask, const Launch &L, const LaunchRule &Rule)
      : Ask(Ask), Terms(Ask.Terms), L(L), Rule(Rule) {
    llvm::SmallVector<Term> Rest;
    sliceConditions(conjunctsOf(Terms, conditionsOf(L.When)), Rule.Fails,
                    Related, Rest);
  }

  /// For the defaults, or else for every ordinary input. Usual is the path that
  /// all turns of a loop around the launch share.
  Answer findUnavoidable(Path Usual) {
    if (Answer Found = findWithDefaults())
      return Found;
    if (!Rule.Fails->has(mark::Input | mark::Choice))
      return {};
    llvm::SmallVector<Term> Ordinary =
        inputsUpTo(Rule.isAboutEmptiness() ? INT32_MAX : OrdinarySize);
    llvm::SmallVector<Term> Succeeds = Ordinary;
    Succeeds.push_back(Terms.negate(Rule.Fails));
    // Only a few tests on the way can leave no input that succeeds.
    constexpr size_t MaxTests = 24;
    const auto InOneIteration = conjunctsOf(Terms, conditionsOf(L.When, Usual));
    for (Term Test : llvm::ArrayRef(Related).take_back(MaxTests))
      if (!llvm::is_contained(InOneIteration, Test))
        Succeeds.push_back(Test);
    return Ask.Solver.refute(Succeeds) ? find(std::move(Ordinary)) : Answer();
  }

  Answer findForAnyInputs() {
    // No buffer is large enough to fill grid x of a current GPU.
    if (Rule.Limit->isConstant(INT32_MAX))
      return {};
    // Tests far from a launch often keep it from being empty.
    if (!Rule.isAboutEmptiness())
      Nearby = nearbyConditions(Related, Rule.Fails);
    // No one dimension is long enough to fill y or z with large tiles.
    Answer Found = find(inputsUpTo(isTiled() ? OrdinarySize : INT32_MAX));
    if (!Found && Rule.isAboutEmptiness())
      Found = find(inputsUpTo(INT32_MAX, /*EmptyParameters=*/true));
    return Found;
  }

  Decision submit(const Valuation &Witness, bool Unavoidable) {
    Counterexample C{Obligation::Kind::Limit, Witness, &L};
    C.FailsAlways = Unavoidable;
    C.Demand = {Rule.Value, Rule.Limit};
    C.Axis = Rule.About == LaunchRule::Kind::Grid ? Rule.Axis : 0;
    // What the narrower search has missed lies behind some branch.
    C.NeedsFlag = !Unavoidable;
    return decide(Ask, C);
  }

private:
  bool isTiled() {
    return Rule.About == LaunchRule::Kind::Grid && Rule.Axis > 0 &&
           asQuotient(Terms, Rule.Value, {});
  }

  Answer findWithDefaults() {
    Term Default =
        Terms.both(isDefault(Terms, Rule.Value), isDefault(Terms, Rule.Limit));
    if (Default->isFalse())
      return {};
    llvm::SmallVector<Term> Conditions{Default};
    if (Rule.isAboutEmptiness())
      Conditions.append(inputsUpTo(OrdinarySize));
    return find(std::move(Conditions));
  }

  /// Keeps each input from 1 to Largest, unless the path needs it elsewhere.
  llvm::SmallVector<Term> inputsUpTo(Wide Largest,
                                     bool EmptyParameters = false) {
    llvm::SmallVector<Term> Conditions;
    if (!Allowed) {
      OfRule = symbolsOf(Rule.Fails, mark::Input);
      Allowed = Ask.Solver.boundsOfEach(OfRule, Related);
    }
    for (const auto [Input, Range] : llvm::zip(OfRule, *Allowed)) {
      const Interval Wanted{EmptyParameters && Input->Info->IsParameter ? 0 : 1,
                            Largest};
      if (!Input->Ty.isBool() && !Input->Ty.Float &&
          !Range.meet(Wanted).isEmpty())
        Conditions.push_back(Terms.between(Input, Wanted.Lo, Wanted.Hi));
    }
    return Conditions;
  }

  Answer find(llvm::SmallVector<Term> Conditions) {
    Conditions.push_back(Rule.Fails);
    // A zero is often just a variable's first value, or stands for a null
    // object.
    if (Rule.isAboutEmptiness() && Rule.Value->has(mark::Choice))
      Conditions.push_back(Terms.negate(isDefault(Terms, Rule.Value)));
    if (Nearby)
      Conditions.append(*Nearby);
    Answer Found = Ask.findOnHost(Nearby ? nullptr : L.When, Conditions);
    if (Found && Nearby &&
        Ask.Solver.bounds(Rule.Value, Related, Found.Witness).isEmpty())
      return {};
    // Every GPU may refuse the launch, each by a limit of its own.
    for (Term Property : symbolsOf({Rule.Value, Rule.Limit}, mark::Device))
      if (!Found.Witness.isSet(Property))
        Found.Witness.set(Property, Property->Info->Likely.front());
    // An input that makes the arithmetic overflow is a fault of another kind.
    if (!Found || !Found.Witness.value(Rule.Value) ||
        !Found.Witness.value(Rule.Limit) ||
        (!liveInputs(Rule.Value, Found.Witness).empty() &&
         overflows(Rule.Value, Found.Witness)))
      return {};
    return Found;
  }

  Queries &Ask;
  TermPool &Terms;
  const Launch &L;
  const LaunchRule &Rule;
  llvm::SmallVector<Term> Related;
  std::optional<llvm::SmallVector<Term>> Nearby;
  /// The rule's inputs, and the range that the path leaves to each.
  llvm::SmallVector<Term> OfRule;
  std::optional<llvm::SmallVector<Interval, 1>> Allowed;
};

using FaultsByLaunch = llvm::MapVector<const clang::Stmt *, LimitFaults>;

} // namespace

/// Whether breaking Rule is a further mistake, and not a result of those Known.
static bool addsTo(const LimitFaults &Known, const LaunchRule &Rule) {
  return Rule.About == LaunchRule::Kind::Grid ||
         (Rule.About == LaunchRule::Kind::Block &&
          Known.front().Rule.About == LaunchRule::Kind::Grid);
}

/// Paths that contradict themselves must not use up the questions about a rule.
static bool isPlainlyDead(Queries &Ask, const Launch &L) {
  return L.When &&
         Ask.Solver.bounds(L.When->Condition, conditionsOf(L.When)).isEmpty();
}

/// For each launch in the source, the path that its turns in a loop share.
static llvm::DenseMap<uint64_t, Path> usualPaths(const EntryPoint &Entry) {
  llvm::DenseMap<uint64_t, Path> Paths;
  for (const Launch *L : Entry.all<Launch>()) {
    Path &Usual = Paths.try_emplace(placeKey(*L), L->When).first->second;
    Usual = commonStart(Usual, L->When);
  }
  return Paths;
}

static void addFaults(Queries &Ask, const LaunchRules &Rules,
                      SearchRange Within, FaultsByLaunch &Faults) {
  constexpr uint64_t PerLaunch = 500'000, PerUnit = 3'000'000;
  Budget Work(Ask, "search for launch limits", PerLaunch, PerUnit);
  // Instantiations often share a shape, and differ in paths that do not bear on
  // it.
  constexpr unsigned MaxPathsPerRule = 3;
  llvm::DenseMap<std::pair<const clang::Stmt *, Term>, unsigned> Asked;
  for (const EntryPoint &Entry : Ask.Record.Entries) {
    const llvm::DenseMap<uint64_t, Path> Usual = usualPaths(Entry);
    for (const Launch *L : Entry.all<Launch>()) {
      if (L->Assumed || Faults.contains(L->At))
        continue;
      Work.startLaunch();
      llvm::SmallVector<LaunchRule> Open = Rules.of(Entry, *L);
      llvm::erase_if(Open, [&](const LaunchRule &Rule) {
        return Rule.Fails->has(mark::Opaque) ||
               (!Rule.Fails->isTrue() &&
                Asked.lookup({L->At, Rule.Fails}) >= MaxPathsPerRule);
      });
      if (Open.empty() || isPlainlyDead(Ask, *L))
        continue;
      for (const LaunchRule &Rule : Open) {
        ++Asked[{L->At, Rule.Fails}];
        if (!Rule.Fails->isTrue() && Work.isSpent())
          continue;
        if (const auto *Known = Faults.find(L->At);
            Known != Faults.end() && !addsTo(Known->second, Rule))
          continue;
        RuleSearch Question(Ask, *L, Rule);
        const bool Unavoidable = Within == SearchRange::Ordinary;
        Answer Found =
            Unavoidable ? Question.findUnavoidable(Usual.lookup(placeKey(*L)))
                        : Question.findForAnyInputs();
        if (!Found)
          continue;
        if (const Decision Level = Question.submit(Found.Witness, Unavoidable);
            !Level.isRemote()) {
          Faults[L->At].push_back({L, Rule, std::move(Found.Witness), Level});
        }
      }
    }
  }
}

std::vector<LimitFaults> findLimitFaults(Queries &Ask,

                                         SearchRange Within) {
  const LaunchRules Rules(Ask.Record);
  FaultsByLaunch Faults;
  addFaults(Ask, Rules, SearchRange::Ordinary, Faults);
  if (Within == SearchRange::Any)
    addFaults(Ask, Rules, Within, Faults);
  return {llvm::make_second_range(Faults).begin(),
          llvm::make_second_range(Faults).end()};
}

} // namespace cudalint
