//===- AnalyzeUnit.cpp - Analyses one unit, or recalls the results --------===//

#include "Frontend/Parse/AnalyzeUnit.h"
#include "Frontend/Dialect/ErrorRecovery.h"
#include "Frontend/Parse/Invocation.h"
#include "Frontend/Parse/LibraryHeaders.h"
#include "Frontend/Parse/LintAction.h"
#include "Frontend/Parse/Sides/EachTarget.h"
#include "Frontend/Project/HeaderTemplates.h"
#include "Frontend/Run/Cache.h"
#include "Frontend/Run/OutcomeCodec.h"
#include "Support/FileNames.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using clang::tidy::ClangTidyOptions;

namespace cudalint {

/// Adds the configuration's flags to the unit's.
static Error addExtraFlags(const ClangTidyOptions &Options, Unit &Work) {
  using Words = std::vector<std::string>;
  auto Before = readFlags(Options.ExtraArgsBefore.value_or(Words()), "");
  if (!Before)
    return Before.takeError();
  auto After = readFlags(Options.ExtraArgs.value_or(Words()), "");
  if (!After)
    return After.takeError();
  Before->append(Work.Flags);
  Before->append(*After);
  Work.Flags = std::move(*Before);
  return Error::success();
}

/// Makes the parse and the checks agree on the targets.
static Error settleTargets(ClangTidyOptions &Options, Unit &Work) {
  std::vector<std::string> &Targets = Work.Flags.Targets;
  auto [Option, IsNew] = Options.CheckOptions.try_emplace(
      "GpuArch", StringRef(Targets.empty() ? "any" : llvm::join(Targets, ",")));
  auto Named = parseTargets(Option->second.Value);
  if (!Named)
    return Named.takeError();
  if (!Named->empty())
    Targets = std::move(*Named);
  return Error::success();
}

static UnitOutcome parse(const Unit &Work, const LintSettings &Settings,
                         RewritingFileSystem &Files) {
  if (auto Outcome =
          parseAndCheck(Work, Skipping::SystemBodies, Settings, Files))
    return std::move(*Outcome);
  return *parseAndCheck(Work, Skipping::SystemBodiesButTemplates, Settings,
                        Files);
}

static size_t errorsIn(const UnitOutcome &Outcome) {
  return count_if(Outcome.Result.Findings, [](const Finding &Each) {
    return Each.Check == "clang-diagnostic-error";
  });
}

/// Whether the one error is that the user's code includes a missing header.
static bool lacksOnlyHeader(const UnitOutcome &Outcome) {
  return errorsIn(Outcome) == 1 &&
         any_of(Outcome.Result.Findings, [&](const Finding &Each) {
           return StringRef(Each.Message.Text).contains("' file not found") &&
                  is_contained(Outcome.Entered,
                               realPath(Each.Message.Where.File));
         });
}

/// Library headers are moved forward only where that is not the cause of an
/// error.
static UnitOutcome parseLibrariesFirst(const Unit &Work, LintSettings Settings,
                                       RewritingFileSystem &Files) {
  Settings.Libraries = libraryLayersOf(Work, Files);
  UnitOutcome Outcome = parse(Work, Settings, Files);
  if (!errorsIn(Outcome) || Settings.Libraries.empty() ||
      lacksOnlyHeader(Outcome))
    return Outcome;
  Settings.Libraries.clear();
  return parse(Work, Settings, Files);
}

static UnitOutcome parseWithRecovery(Unit Work, const LintSettings &Settings,
                                     RewritingFileSystem &Files) {
  // One error may hide another, and only the first few are recorded.
  constexpr unsigned MaxRounds = 5;
  UnitOutcome Best = parseLibrariesFirst(Work, Settings, Files), Last = Best;
  for (unsigned Round = 0; Round < MaxRounds &&
                           recoverFromErrors(Last.Result.Findings, Work, Files);
       ++Round) {
    Last = parseLibrariesFirst(Work, Settings, Files);
    if (errorsIn(Last) < errorsIn(Best))
      Best = Last;
  }
  return Best;
}

static UnitOutcome parseFully(const Unit &Work, const LintSettings &Settings,
                              RewritingFileSystem &Files) {
  UnitOutcome Outcome = parseEachTarget(
      Work, Settings, Files, [&](const Unit &Part, const LintSettings &Own) {
        return parseWithRecovery(Part, Own, Files);
      });
  explainMissingHeader(Outcome.Result);
  return Outcome;
}

/// All that the outcome depends on, but for the files that the parse reads.
static std::vector<std::string> keyOf(const Unit &Work,
                                      const LintSettings &Settings,
                                      RewritingFileSystem &Files) {
  std::vector<std::string> Key;
  clang::IgnoringDiagConsumer Silence;
  if (auto Invocation = invocationFor(Work, Files, Silence))
    Key = Invocation->getCC1CommandLine();
  append_range(Key, Work.Flags.Arguments);
  Key.push_back(clang::tidy::configurationAsText(Settings.Options));
  append_range(Key, Work.Flags.Targets);
  // Of a check's own option and the global one, the nearer source wins.
  std::map<StringRef, unsigned> Priorities;
  for (const auto &[Name, Option] : Settings.Options.CheckOptions)
    Priorities[Name] = Option.Priority;
  for (const unsigned Priority : make_second_range(Priorities))
    Key.push_back(std::to_string(Priority));
  Key.push_back(std::to_string(Settings.Summary.Accesses) +
                std::to_string(Settings.Summary.Launches));
  for (const clang::tidy::FileFilter &Filter : Settings.Global.LineFilter) {
    Key.push_back(Filter.Name);
    for (auto [First, Last] : Filter.LineRanges)
      Key.push_back(std::to_string(First) + "-" + std::to_string(Last));
  }
  return Key;
}

static UnitOutcome recallOrParse(const Unit &Work, const LintSettings &Settings,
                                 RewritingFileSystem &Files) {
  if (Settings.CacheFolder.empty())
    return parseFully(Work, Settings, Files);
  CacheEntry Entry(Settings.CacheFolder, ResultShelf,
                   keyOf(Work, Settings, Files));
  if (const std::unique_ptr<MemoryBuffer> Stored = Entry.load(Files))
    if (std::optional<UnitOutcome> Outcome = decodeOutcome(Stored->getBuffer()))
      return std::move(*Outcome);
  UnitOutcome Outcome = parseFully(Work, Settings, Files);
  if (Outcome.Result.Failure.empty())
    Entry.store(encodeOutcome(Outcome), Files);
  return Outcome;
}

Expected<ClangTidyOptions> configure(Unit &Work, const Overrides &Given) {
  auto Options = optionsFor(Work.File, Given);
  if (!Options)
    return Options;
  if (Error Failure = addExtraFlags(*Options, Work))
    return Failure;
  if (Error Failure = settleTargets(*Options, Work))
    return Failure;
  return Options;
}

UnitOutcome analyzeUnit(Unit Work, const AnalysisSettings &Settings) {
  auto Fail = [&](Error Why) {
    return failedUnit(Work.File, toString(std::move(Why)));
  };
  auto Options = configure(Work, Settings.Given);
  if (!Options)
    return Fail(Options.takeError());
  auto Files =
      makeIntrusiveRefCnt<RewritingFileSystem>(Work.Cuda, Work.Unsaved);
  if (auto Main = Files->openFileForRead(Work.File); !Main)
    return Fail(errorCodeToError(Main.getError()));
  return recallOrParse(
      Work,
      {*Options, Settings.Given.Global, Settings.Summary, Settings.CacheFolder},
      *Files);
}

} // namespace cudalint
