//===- LinkedRuns.cpp - Makes runs across files ---------------------------===//

#include "Frontend/Parse/LinkedRuns.h"
#include "Frontend/Flags/Installation.h"
#include "Frontend/Flags/ParseCommand.h"
#include "Frontend/Parse/LiveUnits.h"
#include "Frontend/Parse/Recall.h"
#include "Frontend/Parse/Retries.h"
#include "Frontend/Parse/Sides/SideComparison.h"
#include "Support/Paths.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using clang::tidy::ClangTidyOptions;

namespace cudalint {

const Unit &LinkedRun::leader() const {
  const auto Found = find_if(
      Units, [](const Unit &Each) { return Each.WrittenIn == Language::Cuda; });
  return Found == Units.end() ? Units.front() : *Found;
}

/// All that a run has taken from the indexes of its units.
static void addToKey(const LinkedRun &Run, std::vector<std::string> &Key) {
  for (const auto &[Work, Weight] : zip(Run.Units, Run.Weights)) {
    Key.push_back(formatv("{0} {1}", Work.File, Weight));
    append_range(Key, parseCommand(Work));
  }
  for (const auto &[Name, Target] : Run.Table.Targets)
    Key.push_back(formatv("{0} {1} {2} {3}", Name, Target.Unit.value_or(-1),
                          Target.CallsRuntime, Target.Launches));
  for (const LinkKey Name : Run.Table.CalledElsewhere)
    Key.push_back(std::to_string(Name));
}

static UnitOutcome parseLinked(const LinkedRun &Run, const Unit &Empty,
                               LintSettings Settings,
                               RewritingFileSystem &Files, LiveUnits &Live) {
  constexpr unsigned MaxUnits = 64, MaxFunctions = 10'000;
  std::vector<std::string> Loaded;
  unsigned Functions = 0;
  bool IsFull = false, LacksUnit = false;
  const LintSettings Plain = Settings;
  auto Load = [&](unsigned Index,
                  clang::SourceManager &Shared) -> const clang::ASTContext * {
    if (Index && (Loaded.size() == MaxUnits ||
                  Functions + Run.Weights[Index] > MaxFunctions)) {
      IsFull = true;
      return nullptr;
    }
    Functions += Run.Weights[Index];
    if (Loaded.empty())
      Live.startRun(Shared);
    Loaded.push_back(realPath(Run.Units[Index].File));
    const clang::ASTContext *Code =
        Live.load(Run.Units[Index], Shared, [&](LiveUnit &New) {
          SideComparison Unused;
          LintSettings Own = Plain;
          Own.Options.Checks = "-*";
          Own.Sides = &Unused;
          Own.Keep = &New;
          parseWithRecovery(Run.Units[Index], Own, Files);
        });
    LacksUnit |= !Code;
    return Code;
  };
  const LinkedUnits Linked{Run.Table, Load};
  Settings.Linked = &Linked;
  UnitOutcome Outcome = parseFully(Empty, Settings, Files);
  Outcome.Result.File = Run.Units.front().File;
  Outcome.Entered = std::move(Loaded);
  if (LacksUnit)
    Outcome.Result.CutShortBy.emplace_back(RunAcrossFiles);
  if (IsFull)
    Outcome.Result.CutShortBy.emplace_back(FilesInARun);
  return Outcome;
}

static UnitOutcome analyzeRun(LinkedRun Run, const AnalysisSettings &Settings,
                              RewritingFileSystem &Files, LiveUnits &Live) {
  const Unit &Leader = Run.leader();
  ClangTidyOptions Options;
  for (Unit &Each : Run.Units) {
    auto Own = configure(Each, Settings.Given);
    if (!Own)
      return failedUnit(Each.File, toString(Own.takeError()));
    if (&Each == &Leader)
      Options = std::move(*Own);
  }
  Unit Empty{shareFolder() + "/compat/empty.h", {}, Leader.Cuda};
  Empty.Flags.Targets = Leader.Flags.Targets;
  Files.exchangeSeen({});
  const LintSettings Own{Options, Settings.Given.Global, Settings.Summary,
                         Settings.CacheFolder};
  auto Key = [&] {
    std::vector<std::string> Parts = keyOf(Empty, Own, Files);
    addToKey(Run, Parts);
    return Parts;
  };
  return recallOr(Own.CacheFolder, Key, Files,
                  [&] { return parseLinked(Run, Empty, Own, Files, Live); });
}

std::vector<UnitOutcome> analyzeLinked(ArrayRef<LinkedRun> Runs,
                                       const AnalysisSettings &Settings) {
  auto Files =
      makeIntrusiveRefCnt<RewritingFileSystem>(Runs.front().leader().Cuda);
  LiveUnits Live(*Files);
  std::vector<UnitOutcome> Outcomes;
  for (const LinkedRun &Run : Runs)
    Outcomes.push_back(analyzeRun(Run, Settings, *Files, Live));
  return Outcomes;
}

} // namespace cudalint
