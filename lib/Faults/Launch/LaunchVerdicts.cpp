//===- LaunchVerdicts.cpp - Whether each launch fits or fails -------------===//

#include "Faults/Launch/LaunchVerdicts.h"
#include "Faults/Bounds/AccessFaults.h"
#include "Faults/Coverage/MissedElements.h"
#include "Faults/Launch/LimitFaults.h"
#include "Faults/Overflow/OverflowFaults.h"
#include "Trace/Naming.h"
#include "clang/AST/Decl.h"

namespace cudalint {

using Verdicts = LaunchRow::Verdict;

std::string nameOf(const LaunchRule &Rule) {
  using Kind = LaunchRule::Kind;
  const char Axis = "xyz"[Rule.Axis];
  switch (Rule.About) {
  case Kind::Grid:
  case Kind::EmptyGrid:
  case Kind::ClusterMultiple:
    return std::string("grid ") + Axis;
  case Kind::Block:
  case Kind::EmptyBlock:
    return std::string("block ") + Axis;
  case Kind::Threads:
  case Kind::LaunchBounds:
  case Kind::FixedBlock:
    return "block size";
  case Kind::OptInMaximum:
  case Kind::SharedMaximum:
  case Kind::SharedDefault:
  case Kind::SharedRequested:
    return "shared memory";
  case Kind::ClusterMaximum:
  case Kind::FixedCluster:
  case Kind::ClusterSize:
    return "cluster size";
  }
  llvm_unreachable("every rule has a name");
}

void LaunchVerdicts::collectFailures() {
  for (const LimitFaults &Broken :
       findLimitFaults(Ask, /*WithPossible=*/false)) {
    const LimitFault &F = Broken.front();
    Refused[F.Site] = {"the runtime refuses " + toString(F.value()) +
                       " for the " + nameOf(F.Rule)};
  }
  for (const OverflowFault &F :
       Ask.shared<OverflowFaults>().of(Tier::Certain)) {
    const Obstacle Why{typeName(F.Operation->Ty).str() + " overflows",
                       F.Places.front()->At};
    if (F.Site)
      Failures.try_emplace(F.Site->Run, Why);
    else
      Refused.try_emplace(F.Into.Use, Why);
    if (F.Site && F.Into.Kind == Sink::Sort::Index)
      Failing.insert(F.Into.Use->At);
  }
  for (const AccessFault &F : Ask.shared<AccessFaults>().all())
    if (F.Level == Tier::Certain && F.Setting) {
      Failing.insert(F.At->At);
      Failures.try_emplace(
          F.In.Site->Run,
          Obstacle{"an access leaves " + nameInQuotes(*F.At->Memory),
                   F.At->At});
    }
  for (const GridGap &Gap : Ask.shared<GridGaps>().of(Tier::Certain))
    Failures.try_emplace(Gap.Site->Run,
                         Obstacle{"elements of " +
                                      nameInQuotes(*Gap.Like->Memory) +
                                      " get no thread",
                                  Gap.Like->At});
}

static Obstacle whyUnproved(const Access &A) {
  const std::string Buffer = nameInQuotes(*A.Memory);
  if (A.Memory->In >= Space::Null)
    return {"a pointer is not known", A.At};
  if (!A.Memory->Size || A.Memory->Size->has(mark::Opaque))
    return {"the size of " + Buffer + " is not known", A.At};
  if (A.Offset->has(mark::PartlyOpaque))
    return {"an index into " + Buffer + " depends on data", A.At};
  return {"an index was not shown to stay inside " + Buffer, A.At};
}

std::optional<Obstacle> LaunchVerdicts::doubtAboutAccesses(const Launch &L,
                                                           Budget &Work) {
  const llvm::ArrayRef<Scenario> Scenarios = Ask.scenarios(L);
  std::optional<Obstacle> Doubt;
  llvm::DenseSet<const clang::Stmt *> Unproved;
  for (const Access *A : L.Run->all<Access>()) {
    const bool Fits =
        !Unproved.contains(A->At) && !Scenarios.empty() &&
        llvm::all_of(Scenarios, [&](const Scenario &S) {
          return !Work.isSpent() && Ask.shared<AccessFaults>().fits(L, S, *A);
        });
    Decided.try_emplace(A->At, true).first->second &=
        Fits || Failing.contains(A->At);
    if (!Fits && Unproved.insert(A->At).second && !Doubt)
      Doubt = whyUnproved(*A);
  }
  if (Scenarios.empty())
    return Obstacle{"no inputs were found that lead to a valid launch"};
  if (!Doubt && !Ask.makerFor(L).sizeInputs().empty() &&
      Scenarios.back().Kind == Scenario::Sort::Defaults)
    return Obstacle{"only the default inputs were tried"};
  return Doubt;
}

/// Whether a host loop changes the shape, an index or a guard. A scenario is
/// only one of its turns.
static bool changesWithIterations(const Launch &L) {
  llvm::SmallVector<Term> Values(L.Size.Grid.begin(), L.Size.Grid.end());
  llvm::append_range(Values, L.Size.Block);
  for (const Access *A : L.Run->all<Access>())
    Values.push_back(A->Offset);
  for (const Guard *G : L.Run->all<Guard>())
    Values.push_back(G->Condition);
  const llvm::SmallVector<Term> OfHost =
      symbolsOf(conditionsOf(L.When), mark::Iteration);
  return !OfHost.empty() &&
         llvm::any_of(symbolsOf(Values, mark::Iteration), [&](Term Iteration) {
           return llvm::is_contained(OfHost, Iteration);
         });
}

std::optional<Obstacle> LaunchVerdicts::doubtAboutIndices(const Followed &F,
                                                          Budget &Work) {
  const Launch &L = *F.Site;
  if (L.Run->Truncated)
    return Obstacle{"the kernel is too long to be followed to its end"};
  if (changesWithIterations(L))
    return Obstacle{"it changes from turn to turn of a loop"};
  for (const Scenario &S : Ask.scenarios(L)) {
    Obstacle Doubt{"an overflow was not ruled out"};
    auto IsRefuted = [&](const Sink &To, Term, llvm::ArrayRef<Term> OnPath) {
      llvm::SmallVector<Term> Conditions = Ask.withinShape(*L.Run);
      llvm::append_range(Conditions, OnPath);
      Doubt.At = To.Use->At;
      return !Work.isSpent() && Ask.Solver.refute(Conditions, S.FixedInputs);
    };
    if (!OverflowSuspects(Ask, *L.Run, S).forEach(UINT_MAX, IsRefuted))
      return Doubt;
    if (const GapAnswer Covered = findGap(Ask, F, S, Tier::Certain, Work);
        Covered.Gap || Covered.InDoubt)
      return Obstacle{"some elements may get no thread"};
  }
  return std::nullopt;
}

LaunchVerdicts::LaunchVerdicts(Queries &Ask) : Ask(Ask) {
  collectFailures();
  Budget Work(Ask, "proofs for the summary");
  for (const Followed &F : Ask.launches()) {
    Work.startLaunch();
    std::optional<Obstacle> Doubt = doubtAboutAccesses(*F.Site, Work);
    if (!Doubt && !Failures.contains(F.Site->Run))
      Doubt = doubtAboutIndices(F, Work);
    if (Doubt)
      Doubts.try_emplace(F.Site->Run, std::move(*Doubt));
  }
}

Judgement LaunchVerdicts::of(const Launch &L) const {
  if (auto Why = Refused.find(&L); Why != Refused.end())
    return {Verdicts::Fails, Why->second};
  if (!L.Run)
    return {Verdicts::Undecided,
            {L.Kernel && L.Kernel->hasBody()
                 ? "the kernel was not followed"
                 : "the kernel's body is not in view"}};
  if (auto Why = Failures.find(L.Run); Why != Failures.end())
    return {Verdicts::Fails, Why->second};
  if (auto Why = Doubts.find(L.Run); Why != Doubts.end())
    return {Verdicts::Undecided, Why->second};
  return {Verdicts::Fits, {}};
}

} // namespace cudalint
