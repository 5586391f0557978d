//===- Summarize.cpp - Sums up what the analysis understood ---------------===//

#include "Checks/Base/Module.h"
#include "Checks/Summary/LaunchTable.h"
#include "Checks/Summary/Pictures.h"
#include "Checks/Summary/Visits.h"
#include "Faults/Proofs/LaunchVerdicts.h"

using namespace clang;

namespace cudalint {

/// The instantiations of a template share their places.
using Places = llvm::DenseMap<SourceLocation, bool>;

static unsigned countTrue(const Places &Counted) {
  return llvm::count(llvm::make_second_range(Counted), true);
}

static void countLaunches(Analysis &Unit, Statistics &Figures) {
  const SourceManager &Sources = Unit.AST.getSourceManager();
  Places IsFollowed;
  for (const CallExpr *Call : Unit.Code.launches())
    IsFollowed[Sources.getFileLoc(Call->getBeginLoc())] = false;
  for (const EntryPoint &Entry : Unit.trace().Entries)
    for (const Launch *L : Entry.all<Launch>())
      if (!L->Assumed)
        IsFollowed[Sources.getFileLoc(L->At->getBeginLoc())] |=
            L->Run != nullptr;
  Figures.Launches = IsFollowed.size();
  Figures.LaunchesFollowed = countTrue(IsFollowed);
}

static void countAccesses(Analysis &Unit, Statistics &Figures) {
  Places IsDecided;
  for (const auto &[At, Decided] :
       Unit.queries().shared<LaunchVerdicts>().accesses())
    IsDecided.try_emplace(At->getBeginLoc(), true).first->second &= Decided;
  Figures.AccessesDecided = countTrue(IsDecided);
  Figures.AccessesUndecided = IsDecided.size() - Figures.AccessesDecided;
}

UnitSummary summarize(ASTContext &AST, SummaryRequest Request) {
  const std::shared_ptr<Analysis> Unit = Analysis::of(AST);
  UnitSummary Summary;
  countLaunches(*Unit, Summary.Figures);
  if (Request.Accesses)
    countAccesses(*Unit, Summary.Figures);
  if (Request.Launches) {
    Summary.Launches = launchTable(*Unit);
    Summary.Pictures = drawFindings(*Unit);
  } else if (Request.Fits) {
    Summary.Launches = launchOutline(*Unit);
  }
  Summary.Premises = Unit->Premises;
  Summary.Visits = visitsOf(*Unit);
  Summary.Figures.BoundsHit = Unit->trace().BoundsHit;
  if (const unsigned Declined = Unit->queries().Solver.Declined)
    Summary.Figures.BoundsHit["steps of the search"] = Declined;
  return Summary;
}

} // namespace cudalint
