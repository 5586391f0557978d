//===- Assertions.cpp - Assertions that a thread breaks -------------------===//

#include "Faults/Bounds/Assertions.h"
#include "Faults/Judge/Judge.h"

namespace cudalint {

static std::optional<AssertionFault> examine(Queries &Ask, const Launch &L,
                                             const FailedAssertion &A) {
  const llvm::SmallVector<Term> Conditions = conditionsOf(A.When);
  auto FailsIn = [&](const Scenario &S) {
    return bool(Ask.findThread(L, S, Conditions));
  };
  std::optional<AssertionFault> Gravest;
  for (const Scenario &S : Ask.scenarios(L)) {
    Answer Found = Ask.findThread(L, S, Conditions);
    if (!Found)
      continue;
    Counterexample C{Obligation::Kind::Assertion, Found.Witness, &L, &S,
                     FailsIn};
    C.At = &A;
    C.Demand = Conditions;
    // `assert(i < n)` sets the grid against n; `assert(n < 100)` only states n.
    C.Unguarded = A.When && A.When->Condition->has(mark::Block);
    if (C.Unguarded)
      C.Supply.assign(L.Size.Grid.begin(), L.Size.Grid.end());
    const Decision Level = decide(Ask, C);
    if (!Gravest || Level < Gravest->Level)
      Gravest = {&L, &A, Level, Found.Witness,
                 liveInputs(Conditions, Found.Witness)};
    if (Level.isCertain())
      break;
  }
  return Gravest;
}

std::vector<AssertionFault> findFailedAssertions(Queries &Ask) {
  constexpr unsigned MaxQuestions = 4;
  std::vector<AssertionFault> Faults;
  Budget Work(Ask, "questions about assertions", 300'000, 1'000'000);
  for (const Followed &F : Ask.launches()) {
    Work.startLaunch();
    llvm::DenseMap<uint64_t, unsigned> Asked;
    for (const FailedAssertion *A : F.Site->Run->all<FailedAssertion>()) {
      unsigned &Times = Asked[placeKey(*A)];
      if (F.Site->Assumed ||
          (A->When && A->When->Condition->has(mark::Opaque)) ||
          ++Times > MaxQuestions || Work.isSpent())
        continue;
      if (std::optional<AssertionFault> Fault = examine(Ask, *F.Site, *A)) {
        Faults.push_back(std::move(*Fault));
        Times = MaxQuestions;
      }
    }
  }
  return Faults;
}

} // namespace cudalint
