//===- Configuration.cpp - The checks and options for each file -----------===//

#include "Frontend/Project/Configuration.h"
#include "Cuda/Architectures.h"
#include "Support/FileNames.h"
#include "Support/Printable.h"
#include "Support/TextFile.h"
#include "clang-tidy/ClangTidyModule.h"
#include "clang-tidy/GlobList.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLParser.h"

using namespace llvm;
using namespace clang::tidy;

namespace cudalint {

static constexpr StringLiteral DefaultChecks =
    "-*,cuda-*,-cuda-unchecked-api-call";

/// Their checks are not linked in, but a shared configuration names them.
static constexpr StringLiteral OtherModules[] = {
    "abseil",      "altera",      "android",
    "boost",       "bugprone",    "cert",
    "clang",       "concurrency", "cppcoreguidelines",
    "custom",      "darwin",      "fuchsia",
    "google",      "hicpp",       "linuxkernel",
    "llvm",        "llvmlibc",    "misc",
    "modernize",   "mpi",         "objc",
    "openmp",      "performance", "portability",
    "readability", "zircon"};

static SmallVector<StringRef> splitGlobs(StringRef Globs) {
  SmallVector<StringRef> Result;
  SplitString(Globs, Result, ", \t\r\n");
  return Result;
}

static bool namesOurs(StringRef Glob) {
  return Glob.ltrim('-').starts_with("cuda");
}

std::vector<std::string> enabledChecks(StringRef Globs) {
  ClangTidyCheckFactories Factories;
  for (const auto &Module : ClangTidyModuleRegistry::entries())
    Module.instantiate()->addCheckFactories(Factories);
  GlobList Filter(Globs);
  std::vector<std::string> Names;
  for (const auto &Factory : Factories)
    if (Filter.contains(Factory.getKey()))
      Names.push_back(Factory.getKey().str());
  sort(Names);
  return Names;
}

Error validateChecks(StringRef Globs) {
  std::vector<std::string> Known = enabledChecks("*");

  for (StringRef Glob : splitGlobs(Globs)) {
    Glob.consume_front("-");
    if (is_contained(OtherModules, Glob.split('-').first.rtrim('*')) ||
        !enabledChecks(Glob).empty())
      continue;
    StringRef Nearest = *min_element(Known, [&](StringRef A, StringRef B) {
      return A.edit_distance(Glob) < B.edit_distance(Glob);
    });
    return createStringError("unknown check '" + Glob + "'; " +
                             (Nearest.edit_distance(Glob) <= 5
                                  ? "did you mean '" + Nearest.str() + "'?"
                                  : "--list-checks --checks='*' names all"));
  }
  return Error::success();
}

Error validateFilter(StringRef Filter, const Twine &Name) {
  if (std::string Problem; !Filter.empty() && !Regex(Filter).isValid(Problem))
    return createStringError(Name + ": " + Problem);
  return Error::success();
}

Expected<std::vector<std::string>> parseTargets(StringRef List) {
  std::vector<std::string> Targets;
  if (List.trim() == "any")
    return Targets;
  for (StringRef Name : split(List, ',')) {
    if (!limitsFor(Name.trim()))
      return createStringError("unknown GPU architecture '" + Name.trim() +
                               "'; expected a name such as sm_20, sm_86 or "
                               "sm_90a");
    Targets.push_back(Name.trim().str());
  }
  return Targets;
}

/// A configuration written for other checks starts with "-*" and does not mean
/// ours. So unless it enables one of ours, only its globs that name ours count.
static std::string relevantGlobs(StringRef Globs) {
  SmallVector<StringRef> All = splitGlobs(Globs);
  if (none_of(All, [](StringRef Glob) { return Glob.starts_with("cuda"); }))
    erase_if(All, std::not_fn(namesOurs));
  return join(All, ",");
}

static Error validate(const ClangTidyOptions &Options) {
  std::string Globs = Options.Checks.value_or("");
  for (StringRef Glob : splitGlobs(Globs))
    if (namesOurs(Glob))
      if (Error Failure = validateChecks(Glob))
        return Failure;
  for (const auto &[Key, Option] : Options.CheckOptions) {
    const StringRef Name = Key.substr(Key.rfind('.') + 1);
    if (Name == "GpuArch")
      if (Error Failure = parseTargets(Option.Value).takeError())
        return Failure;
    if (long long Number = 0; Name == "StrictMode" &&
                              (Name == Key || namesOurs(Key)) &&
                              !yaml::parseBool(Option.Value) &&
                              StringRef(Option.Value).getAsInteger(10, Number))
      return createStringError("invalid configuration value '" + Option.Value +
                               "' for option '" + Key + "'; expected a bool");
  }
  for (const auto &Filter :
       {Options.HeaderFilterRegex, Options.ExcludeHeaderFilterRegex})
    if (Filter)
      if (Error Failure =
              validateFilter(*Filter, "header filter '" + *Filter + "'"))
        return Failure;
  return Error::success();
}

Expected<ClangTidyOptions> parseConfig(StringRef Text, StringRef Name) {
  const std::string Yaml = utf8OrLatin1(Text);
  std::string Problem;
  ErrorOr<ClangTidyOptions> Options = parseConfigurationWithDiags(
      MemoryBufferRef(Yaml, Name), [&](const SMDiagnostic &Diagnostic) {
        if (Problem.empty())
          Problem = (Twine(Diagnostic.getLineNo()) + ":" +
                     Twine(Diagnostic.getColumnNo() + 1) + ": " +
                     Diagnostic.getMessage())
                        .str();
      });
  if (!Options)
    return createStringError(Name + ":" + Problem);
  if (Error Failure = validate(*Options))
    return createStringError(Name + ": " + toString(std::move(Failure)));
  return *Options;
}

/// The configurations that apply to File, the nearest first.
static Expected<std::vector<ClangTidyOptions>>
configsFor(StringRef File, const Overrides &Given) {
  std::vector<ClangTidyOptions> Configs;
  if (Given.Config)
    Configs.push_back(*Given.Config);
  for (std::string Folder = folderOf(File); !Folder.empty();
       Folder = folderOf(Folder)) {
    if (!Configs.empty() && !Configs.back().InheritParentConfig.value_or(false))
      break;
    std::string Path = fullPath(".clang-tidy", Folder);
    if (!sys::fs::is_regular_file(Path))
      continue;
    Expected<std::string> Text = readText(Path);
    if (!Text)
      return Text.takeError();
    if (Text->empty())
      continue;
    Expected<ClangTidyOptions> Config = parseConfig(*Text, Path);
    if (!Config)
      return Config.takeError();
    Configs.push_back(std::move(*Config));
  }
  return Configs;
}

Expected<ClangTidyOptions> optionsFor(StringRef File, const Overrides &Given) {
  auto Configs = configsFor(File, Given);
  if (!Configs)
    return Configs.takeError();
  ClangTidyOptions Options = ClangTidyOptions::getDefaults();
  Options.HeaderFilterRegex = ".*";
  unsigned Order = 0;
  for (const ClangTidyOptions &Config : reverse(*Configs))
    Options.mergeWith(Config, ++Order);
  Options.Checks =
      DefaultChecks.str() + "," + relevantGlobs(Options.Checks.value_or(""));
  return Options.merge(Given.Options, ++Order);
}

} // namespace cudalint
