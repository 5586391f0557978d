//===- Readers.cpp - The units that read the files to be fixed ------------===//

#include "Frontend/Fix/Readers.h"
#include "Frontend/Project/SourceTree.h"
#include "Frontend/Run/Scheduler.h"
#include "Support/FileNames.h"

using namespace llvm;

namespace cudalint {

/// Their fixes keep the meaning of all code that worked, whoever calls it.
static constexpr StringLiteral ChecksThatSuitAnyCaller[] = {
    "cuda-index-overflow", "cuda-removed-api"};

std::string quotedPath(StringRef Path) {
  return "'" + relativePath(Path, workingDirectory()) + "'";
}

Readers::Readers(const std::set<std::string> &Edited, FixTrial &Trial)
    : Units(std::move(Trial.Known)) {
  auto ReadsEdited = [&](const LintedUnit &Each) {
    return any_of(Each.Outcome.Entered,
                  [&](const std::string &File) { return Edited.count(File); });
  };
  // A fix moves lines, and so could move an old finding into a filter's range.
  if (!std::exchange(Trial.Analysis.Given.Global.LineFilter, {}).empty()) {
    std::vector<Unit> Again;
    for (const LintedUnit &Each : make_filter_range(Units, ReadsEdited))
      Again.push_back(Each.Work);
    erase_if(Units, ReadsEdited);
    lint(Again, Trial);
  }
  if (Error Why = addIncluders(Edited, Trial))
    Failure = toString(std::move(Why));
  // Workers end in any order.
  sort(Units, [](const LintedUnit &A, const LintedUnit &B) {
    return std::tie(A.Work.File, A.Work.Flags.Arguments) <
           std::tie(B.Work.File, B.Work.Flags.Arguments);
  });
  for (const LintedUnit &Each : Units)
    for (const std::string &File : Each.Outcome.Entered)
      if (Edited.count(File))
        ByFile[File].insert(&Each);
}

void Readers::lint(ArrayRef<Unit> More, const FixTrial &Trial) {
  runUnits(
      More, Trial.Limits,
      [&](const Unit &Work) { return analyzeUnit(Work, Trial.Analysis); },
      Trial.Progress,
      [&](const Unit &Work, const UnitOutcome &Outcome) {
        Units.push_back({Work, Outcome});
      });
}

Error Readers::addIncluders(const std::set<std::string> &Edited,
                            const FixTrial &Trial) {
  StringSet<> Linted, Entered;
  for (const LintedUnit &Each : Units) {
    Linted.insert(realPath(Each.Work.File));
    Entered.insert_range(Each.Outcome.Entered);
  }
  Request Asked = Trial.Asked;
  Asked.Affected = true;
  Asked.Paths.clear();
  // What lies around a source outside any checkout is no project.
  for (const std::string &File : Edited)
    if (!Linted.contains(File) || !checkoutOf(File).empty())
      Asked.Paths.push_back(File);
  if (Asked.Paths.empty())
    return Error::success();
  Expected<Plan> Planned = planUnits(Asked);
  if (!Planned)
    return Planned.takeError();
  erase_if(Planned->Units, [&](const Unit &Each) {
    return (Each.MayBeFragment ? Entered : Linted)
        .contains(realPath(Each.File));
  });
  lint(Planned->Units, Trial);
  return Error::success();
}

std::set<const LintedUnit *> Readers::of(const Finding &F) const {
  std::set<const LintedUnit *> Found;
  for (const Edit &E : F.Fix)
    if (const auto Some = ByFile.find(realPath(E.File)); Some != ByFile.end())
      Found.insert(Some->second.begin(), Some->second.end());
  return Found;
}

static bool asksFor(const UnitResult &Reader, const Finding &F) {
  auto IsSame = [&](const Edit &A, const Edit &B) {
    // Each unit may pick another of the project's macros to check a launch.
    return A.Offset == B.Offset && A.Length == B.Length &&
           (A.Text == B.Text || F.Check == "cuda-unchecked-launch") &&
           realPath(A.File) == realPath(B.File);
  };
  return any_of(Reader.Findings, [&](const Finding &Own) {
    return Own.Check == F.Check && llvm::equal(Own.Fix, F.Fix, IsSame);
  });
}

Error Readers::agreeTo(const Finding &F) const {
  const std::set<const LintedUnit *> All = of(F);
  if (!Failure.empty())
    return createStringError("it cannot be tried: " + Failure);
  if (All.empty())
    return createStringError("it cannot be tried: no CUDA file includes " +
                             quotedPath(F.Fix.front().File));
  for (const LintedUnit *Each : All) {
    const UnitResult &Result = Each->Outcome.Result;
    if (!Result.Failure.empty())
      return createStringError("it cannot be tried, since " +
                               quotedPath(Result.File) +
                               " is not fully analysed: " + Result.Failure);
    if (All.size() > 1 && !is_contained(ChecksThatSuitAnyCaller, F.Check) &&
        !asksFor(Result, F))
      return createStringError(
          quotedPath(Result.File) +
          " compiles the same code, and does not ask for it");
  }
  return Error::success();
}

} // namespace cudalint
