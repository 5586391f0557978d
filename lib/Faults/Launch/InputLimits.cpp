//===- InputLimits.cpp - The largest input for which a launch is right ----===//

#include "Faults/Launch/InputLimits.h"
#include "Faults/Coverage/MissedElements.h"
#include "Faults/Overflow/Sinks.h"
#include "Trace/Naming.h"

namespace cudalint {

namespace {

class LimitSearch {
public:
  LimitSearch(Queries &Ask, const Followed &F, llvm::ArrayRef<LaunchRule> Rules,
              Term Input, Budget &Work)
      : Ask(Ask), Widen(Ask.shared<ExactValue>()), F(F), L(*F.Site),
        Rules(Rules), Input(Input),
        Highest(std::min<Wide>(Input->Info->Max, INT64_MAX)), Work(Work),
        HostSinks(sinksOf(Ask.Record, L)) {}

  std::optional<InputLimit> run();

private:
  /// Accesses cost the solver most, so a first pass leaves them out.
  enum class Depth { Arithmetic, Accesses };

  std::optional<Scenario> atLeast(Wide Value) const;
  Obstacle overflow(const Sink &To, Term Operation) const;
  std::optional<Obstacle> onHost(const Valuation &V) const;
  std::optional<Obstacle> inKernel(const Scenario &S) const;
  std::optional<Obstacle> inBuffers(const Scenario &S) const;
  std::optional<Obstacle> obstacleIn(const Scenario &S, Depth How) const;
  Obstacle whyNoScenarioAbove(const Scenario &S) const;
  Obstacle raise(Scenario &Right, Wide Most, Depth How) const;
  Wide valueIn(const Scenario &S) const {
    return S.FixedInputs.range(Input).Lo;
  }

  Queries &Ask;
  ExactValue &Widen;
  const Followed &F;
  const Launch &L;
  llvm::ArrayRef<LaunchRule> Rules;
  Term Input;
  const Wide Highest;
  Budget &Work;
  std::vector<Sink> HostSinks;
};

} // namespace

/// The scenario whose input is nearest above Value, with all others small.
std::optional<Scenario> LimitSearch::atLeast(Wide Value) const {
  const ScenarioMaker &Maker = Ask.makerFor(L);
  ScenarioRequest Request;
  Request.Largest = INT64_MAX;
  for (Term Each : Maker.sizeInputs())
    Request.Values.push_back(Each == Input ? Value : 1);
  Request.Values.push_back(1);
  Request.Conditions.push_back(Ask.Terms.between(Input, Value, INT64_MAX));
  for (const Sink &To : HostSinks)
    if (valueInputs(To.Value).contains(Input))
      Request.Conditions.push_back(
          Ask.Terms.negate(isDefault(Ask.Terms, To.Value)));
  std::optional<Scenario> S = Maker.make(Request);
  if (!S)
    return std::nullopt;
  for (const Launch::Argument &Argument : L.Arguments)
    for (Term Other : valueInputs(Argument.Values))
      if (!S->FixedInputs.isSet(Other))
        S->FixedInputs.set(Other, 1);
  return S;
}

Obstacle LimitSearch::overflow(const Sink &To, Term Operation) const {
  const char *Role = To.Kind == Sink::Sort::Size    ? " size"
                     : To.Kind == Sink::Sort::Shape ? " grid"
                                                    : " index";
  return {typeName(Operation->Ty).str() + Role, Widen.eventOf(Operation)->At};
}

std::optional<Obstacle> LimitSearch::onHost(const Valuation &V) const {
  for (const Sink &To : HostSinks)
    if (Term Operation = Widen.blame(To.Value, V))
      return overflow(To, Operation);
  for (const LaunchRule &Rule : Rules)
    if (V.holds(Rule.Fails))
      return Obstacle{nameOf(Rule)};
  return std::nullopt;
}

std::optional<Obstacle> LimitSearch::inKernel(const Scenario &S) const {
  constexpr unsigned SinksPerPlace = 4;
  std::optional<Obstacle> Found;
  OverflowSuspects(Ask, *L.Run, S)
      .forEach(SinksPerPlace, [&](const Sink &To, Term Operation,
                                  llvm::ArrayRef<Term> Conditions) {
        if (Ask.findThread(L, S, Conditions))
          Found = overflow(To, Operation);
        return !Found && !Work.isSpent();
      });
  return Found;
}

std::optional<Obstacle> LimitSearch::inBuffers(const Scenario &S) const {
  TermPool &Terms = Ask.Terms;
  ThreadRanges Ranges(*L.Run, S);
  for (const Access *A : L.Run->all<Access>()) {
    if (!A->Memory->Size || A->Offset->has(mark::Opaque) || Work.isSpent())
      continue;
    Term Passes = Terms.less(Terms.plus(A->Memory->Size, -A->Bytes), A->Offset);
    if (Ranges.range(Passes).is(0))
      continue;
    llvm::SmallVector<Term> Conditions = conditionsOf(A->When);
    Conditions.push_back(Passes);
    if (Ask.findThread(L, S, Conditions))
      return Obstacle{"end of " + nameInQuotes(*A->Memory), A->At};
  }
  if (const std::optional<GridGap> Gap =
          findGap(Ask, F, S, Tier::Possible, Work).Gap)
    return Obstacle{"end of the grid", Gap->Like->At};
  return std::nullopt;
}

std::optional<Obstacle> LimitSearch::obstacleIn(const Scenario &S,
                                                Depth How) const {
  std::optional<Obstacle> Found = onHost(S.FixedInputs);
  if (!Found)
    Found = inKernel(S);
  return Found || How == Depth::Arithmetic ? Found : inBuffers(S);
}

/// The host's path may allow only multiples, so this steps ever further.
Obstacle LimitSearch::whyNoScenarioAbove(const Scenario &S) const {
  Valuation Above = S.FixedInputs;
  bool Excluded = false;
  for (Wide Step = 1; valueIn(S) + Step <= Highest; Step *= 2) {
    Above.set(Input, valueIn(S) + Step);
    Excluded = llvm::any_of(Ask.makerFor(L).Relevant,
                            [&](Term T) { return Above.range(T).is(0); });
    if (std::optional<Obstacle> Found = Excluded ? std::nullopt : onHost(Above))
      return *Found;
  }
  return {Excluded ? "a test on the host" : "its type"};
}

/// Moves Right to the largest scenario up to Most that meets no obstacle.
Obstacle LimitSearch::raise(Scenario &Right, Wide Most, Depth How) const {
  std::optional<Obstacle> Nearest;
  while (valueIn(Right) < Most && !Work.isSpent()) {
    const Wide Middle = (valueIn(Right) + Most + 1) / 2;
    std::optional<Scenario> S = atLeast(Middle);
    const std::optional<Obstacle> Met = S ? obstacleIn(*S, How) : std::nullopt;
    if (S && !Met) {
      Right = std::move(*S);
      continue;
    }
    Most = Middle - 1;
    Nearest = Met;
  }
  return Nearest ? *Nearest : whyNoScenarioAbove(Right);
}

std::optional<InputLimit> LimitSearch::run() {
  const std::optional<Scenario> Smallest = atLeast(1);
  if (!Smallest || obstacleIn(*Smallest, Depth::Accesses))
    return std::nullopt;
  Scenario Right = *Smallest;
  Obstacle Breaks = raise(Right, Highest, Depth::Arithmetic);
  if (inBuffers(Right)) {
    const Wide Most = valueIn(Right);
    Right = *Smallest;
    Breaks = raise(Right, Most, Depth::Accesses);
  }
  if (Work.isSpent())
    return std::nullopt;
  return InputLimit{Input, valueIn(Right), std::move(Breaks)};
}

std::vector<InputLimit> findInputLimits(Queries &Ask, const Followed &F,
                                        const LaunchRules &Rules,
                                        Budget &Work) {
  const llvm::SmallVector<LaunchRule> OfLaunch = Rules.of(*F.Entry, *F.Site);
  std::vector<InputLimit> Found;
  for (Term Input : Ask.makerFor(*F.Site).sizeInputs())
    if (!Input->Info->Name.empty() && !Input->Ty.isBool() && !Work.isSpent())
      if (std::optional<InputLimit> Limit =
              LimitSearch(Ask, F, OfLaunch, Input, Work).run())
        Found.push_back(std::move(*Limit));
  return Found;
}

} // namespace cudalint
