//===- CommandLine.cpp - The options of cuda-lint -------------------------===//

#include "CommandLine.h"
#include "Frontend/Flags/TorchInstallation.h"
#include "Frontend/Run/Cache.h"
#include "ReportFlags.h"
#include "Support/FileNames.h"
#include "Support/TextFile.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Threading.h"

using namespace llvm;

namespace cudalint {
namespace {

using Text = cl::opt<std::string>;
using Switch = cl::opt<bool>;
using Number = cl::opt<unsigned>;
using Texts = cl::list<std::string>;

struct Flags {
  cl::OptionCategory Input{"Input options"};
  cl::OptionCategory Check{"Check options"};
  cl::OptionCategory Out{"Output options"};
  cl::OptionCategory Run{"Resource options"};

  Texts Paths{cl::Positional, cl::desc("PATH... [-- compiler flags]"),
              cl::cat(Input)};
  Switch Affected{
      "affected", cl::cat(Input),
      cl::desc("Check the CUDA files that are, or include, the paths")};
  Text BuildPath{"p", cl::value_desc("dir"), cl::cat(Input),
                 cl::desc("The folder of compile_commands.json")};
  Text CudaPath{"cuda-path", cl::value_desc("dir|none"), cl::cat(Input),
                cl::desc("The CUDA toolkit; 'none' uses stand-in headers")};
  Text TorchPath{"torch-path", cl::value_desc("dir"), cl::cat(Input),
                 cl::desc("The environment or package with PyTorch's headers")};
  Texts ExtraArg{"extra-arg", cl::value_desc("flag"), cl::cat(Input),
                 cl::desc("Add a flag at the end of each compile command")};
  Texts ExtraArgBefore{
      "extra-arg-before", cl::value_desc("flag"), cl::cat(Input),
      cl::desc("Add a flag at the start of each compile command")};
  Switch PrintCommands{"print-commands", cl::cat(Input),
                       cl::desc("Print how each file would be parsed")};

  Text Checks{"checks", cl::value_desc("globs"), cl::cat(Check),
              cl::desc("Turn checks on and off, as in '-*,cuda-launch-*'")};
  Switch ListChecks{"list-checks", cl::cat(Check),
                    cl::desc("List the checks that are on")};
  Text GpuArch{"gpu-arch", cl::value_desc("sm_XX,..."), cl::cat(Check),
               cl::desc("The GPUs whose limits apply")};
  Switch Strict{"strict", cl::cat(Check),
                cl::desc("Also report faults that need an unusual input")};
  Text Config{"config", cl::value_desc("yaml"), cl::cat(Check),
              cl::desc("A configuration to use instead of .clang-tidy")};
  Text ConfigFile{"config-file", cl::value_desc("file"), cl::cat(Check),
                  cl::desc("A file to use instead of .clang-tidy")};
  Text HeaderFilter{"header-filter", cl::value_desc("regex"), cl::cat(Check),
                    cl::desc("Report only in these headers (default: all)")};
  Text ExcludeHeaderFilter{"exclude-header-filter", cl::value_desc("regex"),
                           cl::cat(Check),
                           cl::desc("Do not report in these headers")};
  Text LineFilter{"line-filter", cl::value_desc("json"), cl::cat(Check),
                  cl::desc("Report only on these lines, as in "
                           R"('[{"name":"a.cu","lines":[[1,9]]}]')")};
  Text WarningsAsErrors{"warnings-as-errors", cl::value_desc("globs"),
                        cl::cat(Check),
                        cl::desc("Report these checks' findings as errors")};
  Switch PluginPath{"plugin-path", cl::cat(Check),
                    cl::desc("Print the path for clang-tidy's --load")};
  // run-clang-tidy and clang-tidy-diff pass these on. The checks are linked in,
  // and it is no error if none of them is on.
  Texts Load{"load", cl::ReallyHidden};
  Switch AllowNoChecks{"allow-no-checks", cl::ReallyHidden};

  Switch Fix{"fix", cl::cat(Out), cl::desc("Apply the suggested fixes")};
  Switch Statistics{"statistics", cl::cat(Out),
                    cl::desc("Show how much of the code was understood")};
  Switch Quiet{"quiet", cl::cat(Out),
               cl::desc("Print only findings and errors")};
  Switch UseColour{"use-color", cl::cat(Out),
                   cl::desc("Print in colour (default: on a terminal)")};
  ReportFlags Reports{Out};

  Number Jobs{"j", cl::Prefix, cl::value_desc("n"), cl::cat(Run),
              cl::desc("Files to analyse at once (default: all cores)")};
  Text Part{"shard", cl::value_desc("I/N"), cl::cat(Run),
            cl::desc("Analyse only part I of N, counted from 1")};
  Switch NoCache{"no-cache", cl::cat(Run),
                 cl::desc("Neither read nor write the cache")};
  Text CacheFolder{"cache-dir", cl::value_desc("dir"), cl::cat(Run),
                   cl::desc("The cache (default: ~/.cache/cuda-lint)")};
  Number Timeout{"timeout", cl::init(300), cl::value_desc("seconds"),
                 cl::cat(Run),
                 cl::desc("CPU time for one file (default: 300; 0: no limit)")};
  Number MaxMemory{
      "max-memory", cl::init(8192), cl::value_desc("MB"), cl::cat(Run),
      cl::desc("Memory for one file (default: 8192; 0: no limit)")};
};

} // namespace

static Error readUserFlags(ArrayRef<std::string> Words, BuildFlags &Into) {
  if (Error Failure = readFlags(Words, "").moveInto(Into))
    return Failure;
  if (!Into.Unknown.empty())
    return createStringError("unknown compiler flag '" + Into.Unknown.front() +
                             "'");
  for (const std::string &Target : Into.Targets)
    if (Error Failure = parseTargets(Target).takeError())
      return Failure;
  return Error::success();
}

static Error readInputs(const Flags &Given, ArrayRef<const char *> Tail,
                        Request &Inputs) {
  append_range(Inputs.Paths, Given.Paths);
  Inputs.Affected = Given.Affected;
  if (Given.GpuArch.getNumOccurrences())
    if (Error Failure = parseTargets(Given.GpuArch).moveInto(Inputs.Targets))
      return Failure;
  if (Given.Affected && Given.Paths.empty())
    return createStringError("--affected needs at least one path");
  Inputs.BuildPath = Given.BuildPath;
  if (Given.CudaPath.getNumOccurrences())
    if (Error Failure = namedToolkit(Given.CudaPath).moveInto(Inputs.Cuda))
      return Failure;
  if (!Tail.empty())
    if (Error Failure = readUserFlags(
            std::vector<std::string>(Tail.begin() + 1, Tail.end()),
            Inputs.Flags.emplace()))
      return Failure;
  if (Error Failure = readUserFlags(Given.ExtraArgBefore, Inputs.Before))
    return Failure;
  return readUserFlags(Given.ExtraArg, Inputs.After);
}

static Error readConfig(const Flags &Given, Overrides &Into) {
  bool HasFile = Given.ConfigFile.getNumOccurrences();
  if (HasFile && !Given.Config.empty())
    return createStringError("give either --config or --config-file");
  if (!Given.Config.empty())
    return parseConfig(Given.Config, "--config").moveInto(Into.Config);
  if (!HasFile)
    return Error::success();
  Expected<std::string> Text = readText(Given.ConfigFile);
  if (!Text)
    return Text.takeError();
  return parseConfig(*Text, Given.ConfigFile).moveInto(Into.Config);
}

static Error readFilter(const Text &Flag, std::optional<std::string> &Into) {
  if (!Flag.getNumOccurrences())
    return Error::success();
  if (Error Failure = validateFilter(Flag, "--" + Flag.ArgStr))
    return Failure;
  Into = Flag.getValue();
  return Error::success();
}

static Error readOverrides(const Flags &Given, Overrides &Into) {
  clang::tidy::ClangTidyOptions &Options = Into.Options;
  if (Error Failure = validateChecks(Given.Checks))
    return Failure;
  if (enabledChecks("*," + Given.Checks).empty())
    return createStringError("no check is enabled by --checks=" + Given.Checks);
  if (!Given.Checks.empty())
    Options.Checks = Given.Checks.getValue();
  if (Given.WarningsAsErrors.getNumOccurrences())
    Options.WarningsAsErrors = Given.WarningsAsErrors.getValue();
  if (Given.Strict.getNumOccurrences())
    Options.CheckOptions["StrictMode"] = Given.Strict ? "true" : "false";
  if (Given.GpuArch.getNumOccurrences()) {
    auto Targets = parseTargets(Given.GpuArch);
    if (!Targets)
      return Targets.takeError();
    Options.CheckOptions["GpuArch"] =
        StringRef(Targets->empty() ? "any" : join(*Targets, ","));
  }
  if (Given.TorchPath.getNumOccurrences()) {
    if (!torchAt(Given.TorchPath))
      return createStringError(
          "PyTorch's headers are not in '" + Given.TorchPath +
          "'; name an environment, or the folder of the package 'torch'");
    Options.CheckOptions["TorchPath"] = StringRef(fullPath(Given.TorchPath));
  }
  if (Error Failure = readFilter(Given.HeaderFilter, Options.HeaderFilterRegex))
    return Failure;
  if (Error Failure = readFilter(Given.ExcludeHeaderFilter,
                                 Options.ExcludeHeaderFilterRegex))
    return Failure;
  if (clang::tidy::parseLineFilter(Given.LineFilter, Into.Global))
    return createStringError("--line-filter is not a list of files and lines");
  return readConfig(Given, Into);
}

static OutputSettings readOutput(const Flags &Given) {
  OutputSettings Output;
  Output.Fix = Given.Fix;
  Output.Statistics = Given.Statistics;
  if (Given.UseColour.getNumOccurrences())
    Output.Colour = Given.UseColour.getValue();
  return Output;
}

static Expected<Shard> readShard(StringRef Text) {
  auto [Index, Count] = Text.split('/');
  Shard Part;
  if (Index.getAsInteger(10, Part.Index) ||
      Count.getAsInteger(10, Part.Count) || Part.Index == 0 ||
      Part.Index > Part.Count)
    return createStringError("--shard=" + Text +
                             " is not I/N with I from 1 to N");
  return Part;
}

static CommandLine::Action readAction(const Flags &Given) {
  using Action = CommandLine::Action;
  if (Given.Reports.Explain.getNumOccurrences())
    return Action::Explain;
  if (Given.Reports.Merge)
    return Action::Merge;
  return Given.PluginPath      ? Action::PluginPath
         : Given.ListChecks    ? Action::ListChecks
         : Given.PrintCommands ? Action::PrintCommands
                               : Action::Lint;
}

/// Takes away the options that LLVM's libraries have registered.
static void dropForeignOptions() {
  std::vector<cl::Option *> Foreign;
  for (const auto &[Name, Option] : cl::getRegisteredOptions())
    if (!is_contained<StringRef>({"h", "help", "version"}, Name))
      Foreign.push_back(Option);
  for (cl::Option *Option : Foreign)
    Option->removeArgument();
}

Expected<CommandLine> parseCommandLine(ArrayRef<const char *> Words) {
  dropForeignOptions();
  static Flags Given;
  cl::SetVersionPrinter([](raw_ostream &OS) {
    OS << "cuda-lint " CUDA_LINT_VERSION "\nLLVM version " LLVM_VERSION_STRING
          "\n";
  });
  ArrayRef<const char *> Own =
      Words.take_until([](StringRef Word) { return Word == "--"; });
  SmallVector<const char *> Options(Own);
  bool IsInit = Own.size() > 1 && StringRef(Own[1]) == "init";
  if (IsInit)
    Options.erase(Options.begin() + 1);
  if (!cl::ParseCommandLineOptions(
          Options.size(), Options.data(),
          "Finds CUDA launch and indexing mistakes\n\n"
          "'cuda-lint init [FOLDER]' sets a project up for clang-tidy, "
          "cuda-clangd and pre-commit.\n",
          &errs()))
    return createStringError(
        "wrong options; --help lists them, and compiler flags go after '--'");

  CommandLine Result;
  Result.ToDo = IsInit ? CommandLine::Action::Init : readAction(Given);
  Result.Output = readOutput(Given);
  Result.Quiet = Given.Quiet;
  Result.CheckToExplain = Given.Reports.Explain;
  ReportSettings &Reports = Result.Output.Reports;
  if (Error Failure = Given.Reports.read(Given.Fix).moveInto(Reports))
    return Failure;
  Result.Analysis.Summary.Accesses = Given.Statistics || Reports.holdsSummary();
  Result.Analysis.Summary.Launches = Reports.Launches || Reports.holdsSummary();
  Result.Analysis.Summary.Fits =
      !Result.Quiet && !Result.Analysis.Summary.Launches;
  if (!Given.NoCache)
    Result.Analysis.CacheFolder = Given.CacheFolder.empty()
                                      ? defaultCacheFolder()
                                      : Given.CacheFolder.getValue();
  Result.Limits = {Given.Jobs ? Given.Jobs
                              : hardware_concurrency().compute_thread_count(),
                   Given.Timeout, Given.MaxMemory};
  if (Given.Part.getNumOccurrences())
    if (Error Failure = readShard(Given.Part).moveInto(Result.Part))
      return Failure;
  if (Result.Part && !Reports.WriteBaseline.empty())
    return createStringError(
        "a baseline needs all shards; write it with --merge");
  if (Error Failure = readOverrides(Given, Result.Analysis.Given))
    return Failure;
  if (Error Failure =
          readInputs(Given, Words.drop_front(Own.size()), Result.Inputs))
    return Failure;
  return Result;
}

} // namespace cudalint
