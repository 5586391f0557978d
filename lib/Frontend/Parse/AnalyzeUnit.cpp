//===- AnalyzeUnit.cpp - Analyses one unit, or recalls the results --------===//

#include "Frontend/Parse/AnalyzeUnit.h"
#include "Frontend/Dialect/ErrorRecovery.h"
#include "Frontend/Flags/Installation.h"
#include "Frontend/Flags/ParseCommand.h"
#include "Frontend/Parse/Invocation.h"
#include "Frontend/Parse/LibraryHeaders.h"
#include "Frontend/Parse/LintAction.h"
#include "Frontend/Parse/LiveUnits.h"
#include "Frontend/Parse/Sides/EachTarget.h"
#include "Frontend/Parse/Sides/SideComparison.h"
#include "Frontend/Project/Extension.h"
#include "Frontend/Project/HeaderTemplates.h"
#include "Frontend/Run/Cache.h"
#include "Frontend/Run/OutcomeCodec.h"
#include "Support/FileNames.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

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

static std::vector<std::string> errorTextsOf(const UnitOutcome &Outcome) {
  std::vector<std::string> Texts;
  for (const Finding &Each : Outcome.Result.Findings)
    if (Each.Check == "clang-diagnostic-error")
      Texts.push_back(Each.Message.Text);
  return Texts;
}

/// Library headers are moved forward only where that is not the cause of an
/// error. IsHarmless says that it was seen not to be.
static UnitOutcome parseLibrariesFirst(const Unit &Work, LintSettings Settings,
                                       RewritingFileSystem &Files,
                                       bool &IsHarmless) {
  if (Work.WrittenIn != Language::HostC)
    Settings.Libraries = libraryLayersOf(Work, Files);
  UnitOutcome Moved = parse(Work, Settings, Files);
  if (!errorsIn(Moved) || Settings.Libraries.empty() || IsHarmless ||
      lacksOnlyHeader(Moved))
    return Moved;
  Settings.Libraries.clear();
  UnitOutcome AsWritten = parse(Work, Settings, Files);
  IsHarmless = errorTextsOf(Moved) == errorTextsOf(AsWritten);
  return AsWritten;
}

static UnitOutcome parseWithRecovery(Unit Work, const LintSettings &Settings,
                                     RewritingFileSystem &Files) {
  // One error may hide another, and only the first few are recorded.
  constexpr unsigned MaxRounds = 5;
  bool IsHarmless = false;
  UnitOutcome Best = parseLibrariesFirst(Work, Settings, Files, IsHarmless),
              Last = Best;
  for (unsigned Round = 0; Round < MaxRounds &&
                           recoverFromErrors(Last.Result.Findings, Work, Files);
       ++Round) {
    Last = parseLibrariesFirst(Work, Settings, Files, IsHarmless);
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
                std::to_string(Settings.Summary.Launches) +
                std::to_string(Settings.Summary.Fits));
  for (const clang::tidy::FileFilter &Filter : Settings.Global.LineFilter) {
    Key.push_back(Filter.Name);
    for (auto [First, Last] : Filter.LineRanges)
      Key.push_back(std::to_string(First) + "-" + std::to_string(Last));
  }
  return Key;
}

static UnitOutcome recallOr(StringRef CacheFolder,
                            function_ref<std::vector<std::string>()> Key,
                            RewritingFileSystem &Files,
                            function_ref<UnitOutcome()> Make,
                            bool KeepsFailure = false) {
  if (CacheFolder.empty())
    return Make();
  CacheEntry Entry(CacheFolder, ResultShelf, Key());
  if (const std::unique_ptr<MemoryBuffer> Stored = Entry.load(Files))
    if (std::optional<UnitOutcome> Outcome = decodeOutcome(Stored->getBuffer()))
      return std::move(*Outcome);
  UnitOutcome Outcome = Make();
  if (Outcome.Result.Failure.empty() || KeepsFailure)
    Entry.store(encodeOutcome(Outcome), Files);
  return Outcome;
}

Expected<ClangTidyOptions> configure(Unit &Work, const Overrides &Given) {
  auto Options = optionsFor(Work.File, Given);
  if (!Options)
    return Options;
  if (Error Failure = addExtraFlags(*Options, Work))
    return Failure;
  if (Error Failure =
          addTorchFlags(Work.File, torchPathIn(*Options), Work.Flags))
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
  const LintSettings Own{*Options, Settings.Given.Global, Settings.Summary,
                         Settings.CacheFolder};
  // A host file may lack its libraries for good, and is not mended as a rule.
  return recallOr(
      Own.CacheFolder, [&] { return keyOf(Work, Own, *Files); }, *Files,
      [&] { return parseFully(Work, Own, *Files); },
      /*KeepsFailure=*/Work.WrittenIn != Language::Cuda);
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
  bool IsFull = false;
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
    return Live.load(Run.Units[Index], Shared, [&](LiveUnit &New) {
      SideComparison Unused;
      LintSettings Own = Plain;
      Own.Options.Checks = "-*";
      Own.Sides = &Unused;
      Own.Keep = &New;
      parseWithRecovery(Run.Units[Index], Own, Files);
    });
  };
  const LinkedUnits Linked{Run.Table, Load};
  Settings.Linked = &Linked;
  UnitOutcome Outcome = parseFully(Empty, Settings, Files);
  Outcome.Result.File = Run.Units.front().File;
  Outcome.Entered = std::move(Loaded);
  if (IsFull)
    Outcome.Result.CutShortBy.emplace_back(FilesInARun);
  return Outcome;
}

static UnitOutcome analyzeRun(LinkedRun Run, const AnalysisSettings &Settings,
                              RewritingFileSystem &Files, LiveUnits &Live) {
  // The settings and the targets are those of the first CUDA file.
  ClangTidyOptions Options;
  Unit Empty{shareFolder() + "/compat/empty.h", {}, Run.Units.front().Cuda};
  bool HasCuda = false;
  for (Unit &Each : Run.Units) {
    auto Own = configure(Each, Settings.Given);
    if (!Own)
      return failedUnit(Each.File, toString(Own.takeError()));
    if (&Each == &Run.Units.front() ||
        (!HasCuda && Each.WrittenIn == Language::Cuda)) {
      HasCuda = Each.WrittenIn == Language::Cuda;
      Options = std::move(*Own);
      Empty.Flags.Targets = Each.Flags.Targets;
    }
  }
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
      makeIntrusiveRefCnt<RewritingFileSystem>(Runs.front().Units.front().Cuda);
  LiveUnits Live(*Files);
  std::vector<UnitOutcome> Outcomes;
  for (const LinkedRun &Run : Runs)
    Outcomes.push_back(analyzeRun(Run, Settings, *Files, Live));
  return Outcomes;
}

} // namespace cudalint
