//===- InputLimits.cpp - Finds how far a launch scales --------------------===//

#include "Faults/Proofs/Contract.h"
#include "Faults/Proofs/Share.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cudalint {

/// The condition under which the launch gets Input, and not its default.
static Term whenGiven(TermPool &Terms, Term Input, const Launch &L) {
  Term Taken = Terms.boolean(true);
  llvm::SmallVector<Term> Values = conditionsOf(L.When);
  llvm::append_range(Values, L.values());
  walk(Values, mark::Input, [&](Term T) {
    for (const unsigned Arm : {1, 2})
      if (T->is(Op::Select) && withoutCasts(T->Ops[Arm]) == Input &&
          T->Ops[3 - Arm]->isConstant() && !contains(T->Ops[0], Input))
        Taken = Arm == 1 ? T->Ops[0] : Terms.negate(T->Ops[0]);
    return true;
  });
  return Taken;
}

std::optional<InputLimit> Contract::findLimit(Term Input,
                                              const Valuation &Smallest) {
  const llvm::SaveAndRestore Unbounded(Ordinary,
                                       {Terms.between(Input, 1, INT64_MAX)});
  Term Taken = whenGiven(Terms, Input, L);
  for (Term Other : Ask.makerFor(L).sizeInputs())
    if (const std::optional<Wide> Value = Smallest.value(Other);
        Value && Other != Input && !Other->Ty.isBool())
      Ordinary.push_back(
          Terms.between(Other, std::min<Wide>(*Value, 1), *Value));
  InputLimit Limit{
      Input, std::min<Wide>(Input->Info->Max, INT64_MAX), {"its type"}};
  auto Narrow = [&](llvm::SmallVector<Term> Conditions, Obstacle Breaks) {
    Conditions.push_back(Taken);
    if (const Wide Most = Ask.Solver.bounds(Input, Conditions).Hi;
        Most < Limit.Largest)
      Limit = {Input, Most, std::move(Breaks)};
  };
  Narrow(OnHost, {"a test on the host"});
  for (const Requirement &R : Requires)
    if (const LaunchObligation *Cause = Causes.lookup(R.Holds))
      Narrow(premises({R}), Cause->obstacle(Cause->Breaks));
  Narrow(premises(Requires), {"what the launch needs"});
  const Wide Least = Smallest.range(Input).Lo;
  for (const LaunchObligation &O : All) {
    const llvm::SmallVector<Term> Breach = O.breach(Terms);
    auto HoldsUpTo = [&](Wide Most) {
      llvm::SmallVector<Term> Given = premises(Requires);
      Given.insert(Given.begin(), Terms.between(Input, 1, Most));
      return refutes(Given, Breach, {});
    };
    if (HoldsUpTo(Limit.Largest))
      continue;
    if (Least < 1 || Least >= Limit.Largest || !HoldsUpTo(Least))
      return std::nullopt;
    Limit = {Input, lastThatHolds(Least, Limit.Largest, HoldsUpTo),
             O.obstacle(O.Breaks)};
  }
  for (const Requirement &R : Requires)
    if (R.Multiple && withoutCasts(R.Of) == Input)
      Limit.Largest -= Limit.Largest % R.Multiple;
  return isSpent() || Limit.Largest < 1 ? std::nullopt : std::optional(Limit);
}

std::vector<InputLimit> Contract::findLimits(uint64_t &Steps) {
  const Share Own(Ask.Solver, Steps);
  std::vector<InputLimit> Found;
  // Where a product must be a multiple, no one value of a factor is its least.
  const bool TiesInputs = llvm::any_of(Requires, [](const Requirement &R) {
    return R.Of && valueInputs(R.Holds).size() > 1;
  });
  if (Result == LaunchRow::Verdict::Undecided || TiesInputs)
    return Found;
  for (Term Input : Ask.makerFor(L).sizeInputs()) {
    if (Input->Info->Name.empty() || Input->Ty.isBool() ||
        Ask.Solver.bounds(Input, premises(Requires)).isPoint())
      continue;
    // To give this input may mean to give the others too.
    if (const Answer Smallest =
            findInputs(Requires, whenGiven(Terms, Input, L), 1))
      if (std::optional<InputLimit> Limit = findLimit(Input, Smallest.Witness))
        Found.push_back(std::move(*Limit));
  }
  return Found;
}

} // namespace cudalint
