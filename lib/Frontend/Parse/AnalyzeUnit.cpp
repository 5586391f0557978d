//===- AnalyzeUnit.cpp - Analyses one unit, or recalls the results --------===//

#include "Frontend/Parse/AnalyzeUnit.h"
#include "Frontend/Parse/Recall.h"
#include "Frontend/Parse/Retries.h"
#include "Frontend/Project/Extension.h"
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

} // namespace cudalint
