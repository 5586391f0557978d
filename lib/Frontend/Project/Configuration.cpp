//===- Configuration.cpp - The checks and options for each file -----------===//

#include "Frontend/Project/Configuration.h"
#include "Cuda/Architectures.h"
#include "Frontend/Project/SourceTree.h"
#include "Support/FileNames.h"
#include "Support/Printable.h"
#include "Support/TextFile.h"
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

/// Older versions of clang-tidy put this into every file that they dumped.
static constexpr StringLiteral RetiredKey = "\nAnalyzeTemporaryDtors:";

Error validateFilter(StringRef Filter, const Twine &Name) {
  if (std::string Problem; !Filter.empty() && !Regex(Filter).isValid(Problem))
    return createStringError(Name + ": " + Problem);
  return Error::success();
}

std::string torchPathIn(const ClangTidyOptions &Options) {
  const std::string Global = Options.CheckOptions.lookup("TorchPath").Value;
  return Global.empty()
             ? Options.CheckOptions.lookup("cuda-torch-stream.TorchPath").Value
             : Global;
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

namespace {

/// Whose checks a configuration speaks of.
struct Audience {
  explicit Audience(const ClangTidyOptions &Config) {
    const std::string Globs = Config.Checks.value_or("");
    for (const StringRef Glob : splitGlobs(Globs)) {
      EnablesOurs |= Glob.starts_with("cuda");
      NamesOurs |= isOurGlob(Glob);
      NamesOthers |= !isOurGlob(Glob) && Glob != "-*";
    }
    NamesOthers |= !NamesOurs && !Globs.empty();
    for (const StringRef Key : Config.CheckOptions.keys())
      if (Key != "StrictMode")
        (isOurOption(Key) ? NamesOurs : NamesOthers) = true;
  }

  bool isForeign() const { return NamesOthers && !NamesOurs; }

  bool EnablesOurs = false, NamesOurs = false, NamesOthers = false;
};

} // namespace

/// Lets CUDA's files pass a filter wherever C++'s headers do, so that
/// `\.(h|hpp)$` becomes `\.((h|cuh?)|(hpp|cuh?))$`.
static std::string withCudaEndings(StringRef Filter) {
  static const Regex Ending(R"((\\\.|[.(|])(h|hh|hpp|hxx)([$()|]|$))");
  std::string Wider;
  SmallVector<StringRef, 4> Match;
  while (Ending.match(Filter, &Match)) {
    Wider.append(Filter.begin(), Match[2].begin());
    Wider += ("(" + Match[2] + "|cuh?)").str();
    Filter = Filter.substr(Match[2].end() - Filter.begin());
  }
  return Wider + Filter.str();
}

/// Config without what would hide our findings though it was not written for
/// them: a "-*" before other checks, and a filter for those checks' headers.
static ClangTidyOptions partForUs(ClangTidyOptions Config) {
  const Audience For(Config);
  if (Config.Checks && !For.EnablesOurs) {
    SmallVector<StringRef> Globs = splitGlobs(*Config.Checks);
    erase_if(Globs, std::not_fn(isOurGlob));
    Config.Checks = join(Globs, ",");
  }
  std::optional<std::string> &Filter = Config.HeaderFilterRegex;
  if (For.isForeign())
    Config.ExcludeHeaderFilterRegex.reset();
  // --dump-config writes an empty filter where there is none.
  if (For.isForeign() || Filter == "")
    Filter.reset();
  else if (Filter && (For.NamesOthers || !For.NamesOurs))
    Filter = withCudaEndings(*Filter);
  return Config;
}

static Error validate(const ClangTidyOptions &Options) {
  std::string Globs = Options.Checks.value_or("");
  for (StringRef Glob : splitGlobs(Globs))
    if (isOurGlob(Glob))
      if (Error Failure = validateChecks(Glob))
        return Failure;
  for (const auto &[Key, Option] : Options.CheckOptions) {
    if (!isOurOption(Key))
      continue;
    if (Error Failure = validateOption(Key))
      return Failure;
    const StringRef Name = Key.substr(Key.rfind('.') + 1);
    if (Name == "GpuArch")
      if (Error Failure = parseTargets(Option.Value).takeError())
        return Failure;
    if (long long Number = 0; Name == "StrictMode" &&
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
  std::string Yaml = utf8OrLatin1(Text);
  if (size_t Line = ("\n" + Yaml).find(RetiredKey); Line != std::string::npos)
    Yaml[Line] = '#';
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

/// The configurations that apply to File, the nearest first. A file for other
/// checks does not hide one for ours that lies above it in the checkout.
static Expected<std::vector<ClangTidyOptions>>
configsFor(StringRef File, const Overrides &Given) {
  std::vector<ClangTidyOptions> Configs;
  if (Given.Config) {
    Configs.push_back(*Given.Config);
    if (!Given.Config->InheritParentConfig.value_or(false))
      return Configs;
  }
  const std::string Top = checkoutOf(folderOf(File));
  bool SeeksOnlyOurs = false;
  for (std::string Folder = folderOf(File);
       !Folder.empty() && (!SeeksOnlyOurs || isWithin(Folder, Top));
       Folder = folderOf(Folder)) {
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
    const Audience For(*Config);
    if (SeeksOnlyOurs && !For.NamesOurs)
      continue;
    Configs.push_back(*Config);
    if (Config->InheritParentConfig.value_or(false))
      continue;
    if (!For.isForeign())
      break;
    SeeksOnlyOurs = true;
  }
  return Configs;
}

Expected<ClangTidyOptions> optionsFor(StringRef File, const Overrides &Given) {
  auto Configs = configsFor(File, Given);
  if (!Configs)
    return Configs.takeError();
  ClangTidyOptions Options = ClangTidyOptions::getDefaults();
  Options.HeaderFilterRegex = ".*";
  Options.Checks = DefaultChecks.str();
  unsigned Order = 0;
  for (const ClangTidyOptions &Config : reverse(*Configs))
    Options.mergeWith(partForUs(Config), ++Order);
  return Options.merge(Given.Options, ++Order);
}

} // namespace cudalint
