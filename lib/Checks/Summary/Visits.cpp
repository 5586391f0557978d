//===- Visits.cpp - Which functions and launches a run has seen -----------===//

#include "Checks/Summary/Visits.h"
#include "Checks/Summary/LaunchTable.h"
#include "Faults/Bounds/ExcessThreads.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/MapVector.h"

using namespace clang;

namespace cudalint {

/// Whether the surplus threads of a rounded-up grid store into an allocation
/// that has room for a second array. They then stay inside it, and may still
/// spoil that array.
static bool maySpoilNeighbour(Queries &Ask, const Launch &L) {
  for (const Access *A : L.Run->all<Access>()) {
    if (!A->writes() || !A->Memory->Size || !isGlobal(A->Memory->In) ||
        !A->Offset->has(mark::Block) ||
        llvm::any_of(conditionsOf(A->When),
                     [](Term T) { return T->has(mark::Block); }))
      continue;
    for (const Scenario &S : Ask.scenarios(L))
      for (const RoundedAxis &R : roundedAxes(Ask.Terms, L, S)) {
        const Wide Reach =
            Ask.Solver.bounds(A->Offset, Ask.withinShape(*L.Run), S.FixedInputs)
                .Hi +
            A->Bytes;
        if (Reach <= INT64_MAX / 2 &&
            S.FixedInputs.range(A->Memory->Size).Lo >=
                2 * Reach * R.Items / (S.Grid[R.Axis] * R.PerBlock))
          return true;
      }
  }
  return false;
}

static bool isInformed(const Launch &L) {
  auto IsFollowed = [](Term Value) {
    return Value->Ty.Float || !Value->has(mark::PartlyOpaque);
  };
  if (!L.Run || L.Run->Truncated ||
      !llvm::all_of(llvm::concat<const Term>(L.Size.Grid, L.Size.Block),
                    IsFollowed))
    return false;
  // A buffer that is not known is no less so to the unit by itself.
  return llvm::all_of(L.Arguments, [&](const Launch::Argument &Each) {
    return !Each.Parameter->getType()->isIntegerType() ||
           llvm::all_of(Each.Values, IsFollowed);
  });
}

std::vector<Visit> visitsOf(Analysis &Unit) {
  const SourceManager &Sources = Unit.AST.getSourceManager();
  llvm::MapVector<std::tuple<SourceLocation, SourceLocation, unsigned>, bool>
      Seen;
  auto Add = [&](const FunctionDecl *F, SourceLocation Launch, bool IsEntry,
                 bool Informed) {
    Seen.try_emplace({Sources.getFileLoc(F->getLocation()), Launch, IsEntry},
                     true)
        .first->second &= Informed;
  };
  for (const EntryPoint &Entry : Unit.trace().Entries)
    for (const Launch *L : Entry.all<Launch>()) {
      if (L->Assumed)
        continue;
      const bool Informed =
          isInformed(*L) &&
          !(Unit.Code.Links && maySpoilNeighbour(Unit.queries(), *L));
      const SourceLocation Place = Sources.getFileLoc(L->At->getBeginLoc());
      for (const CallSite *Site = L->Within; Site; Site = Site->Parent)
        if (Unit.Code.Links || !Site->Parent)
          Add(Site->Callee, Place, !Site->Parent, Informed);
      if (L->Run)
        Add(L->Kernel, Sources.getFileLoc(L->Kernel->getLocation()), false,
            Informed);
    }
  if (Unit.Code.Links)
    for (const FunctionDecl *F : Unit.trace().Reached)
      if (Unit.Code.workOf(F).any() || F->isExternallyVisible())
        Add(F, {}, false, true);

  std::vector<Visit> Visits;
  for (const auto &[Key, Informed] : Seen) {
    const auto &[Function, Launch, IsEntry] = Key;
    Visits.push_back(
        {filePlaceOf(Function, Unit.AST),
         Launch.isValid() ? filePlaceOf(Launch, Unit.AST) : FilePlace(),
         IsEntry != 0, Informed});
  }
  return Visits;
}

} // namespace cudalint
