//===- Recall.cpp - Takes a parse's outcome from the cache ----------------===//

#include "Frontend/Parse/Recall.h"
#include "Frontend/Parse/Invocation.h"
#include "Frontend/Run/Cache.h"
#include "Frontend/Run/OutcomeCodec.h"

using namespace llvm;

namespace cudalint {

std::vector<std::string> keyOf(const Unit &Work, const LintSettings &Settings,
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

UnitOutcome recallOr(StringRef CacheFolder,
                     function_ref<std::vector<std::string>()> Key,
                     RewritingFileSystem &Files,
                     function_ref<UnitOutcome()> Make, bool KeepsFailure) {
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

} // namespace cudalint
