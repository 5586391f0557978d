//===- Main.cpp - The cuda-lint command -----------------------------------===//

#include "CommandLine.h"
#include "Console.h"
#include "Frontend/Fix/FixTrial.h"
#include "Frontend/Flags/Installation.h"
#include "Frontend/Flags/ParseCommand.h"

#include "Frontend/Project/Shards.h"

#include "Frontend/Program/WholeProgram.h"
#include "Init.h"
#include "Report/CheckPages.h"
#include "Report/Merge.h"
#include "Support/FileNames.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"

using namespace llvm;
using namespace cudalint;

static Expected<ExitStatus> listChecks(const CommandLine &Call) {
  const std::vector<std::string> &Paths = Call.Inputs.Paths;
  std::string Path = fullPath(Paths.empty() ? "." : Paths.front());
  auto Options =
      optionsFor(sys::fs::is_directory(Path) ? Path + "/any.cu" : Path,
                 Call.Analysis.Given);
  if (!Options)
    return Options.takeError();
  outs() << "Enabled checks:\n";
  for (const std::string &Name : enabledChecks(*Options->Checks))
    outs() << "    " << Name << '\n';
  outs() << '\n';
  return Clean;
}

static ExitStatus printCommands(Plan Planned, const Overrides &Given) {
  for (Unit &Each : Planned.Units) {
    if (Error Failure = configure(Each, Given).takeError()) {
      Planned.Failures.push_back(
          failedUnit(Each.File, toString(std::move(Failure))).Result);
      continue;
    }
    for (const std::string &Word : parseCommand(Each)) {
      sys::printArg(outs(), Word, /*Quote=*/false);
      outs() << ' ';
    }
    sys::printArg(outs(), Each.File, /*Quote=*/false);
    outs() << '\n';
  }
  for (const UnitResult &Each : Planned.Failures)
    sayError("'" + Each.File + "': " + Each.Failure);
  return Planned.Failures.empty() ? Clean : Failed;
}

static Expected<ExitStatus> explain(StringRef Check) {
  Expected<const CheckPage &> Page = findCheckPage(Check);
  if (!Page)
    return Page.takeError();
  outs() << Page->Markdown;
  return Clean;
}

static bool makesFixes(const CommandLine &Call) {
  return Call.Output.Fix || Call.Output.Reports.Format == ReportFormat::Diff;
}

static FixTrial trialFor(const CommandLine &Call,
                         ArrayRef<std::string> Project) {
  FixTrial Trial{WritableFiles(Project), Call.Inputs, Call.Analysis,
                 Call.Limits, sayProgress};
  // The trial asks the other units that read a header.
  Trial.Analysis.Given.Options.CheckOptions["FixHeaders"] = "true";
  return Trial;
}

static ExitStatus deliverTried(Report Results, OutputSettings Settings,
                               std::optional<FixTrial> Trial) {
  if (Trial)
    Settings.Reports.DropUnsafeFixes = [&](MutableArrayRef<Finding> Findings) {
      return dropUnsafeFixes(Findings, std::move(*Trial));
    };
  return deliver(std::move(Results), Settings);
}

static Expected<ExitStatus> merge(const CommandLine &Call) {
  Expected<Report> Whole = readReports(Call.Inputs.Paths);
  if (!Whole)
    return Whole.takeError();
  std::string Missing = missingShards(*Whole);
  // Writing a baseline now would drop the findings of the other shards.
  if (!Missing.empty() && !Call.Output.Reports.WriteBaseline.empty())
    return createStringError("a baseline needs these shards too: " + Missing);
  std::optional<FixTrial> Trial;
  // The paths in a report are relative to the working directory.
  if (makesFixes(Call))
    Trial = trialFor(Call, std::string("."));
  ExitStatus Status =
      deliverTried(std::move(*Whole), Call.Output, std::move(Trial));
  if (!Missing.empty())
    return createStringError("these shards are missing: " + Missing);
  return Status;
}

static Expected<ExitStatus> run(const CommandLine &Call) {
  if (Call.Quiet)
    beQuiet();
  if (Call.ToDo == CommandLine::Action::PluginPath) {
    outs() << pluginPath() << '\n';
    return Clean;
  }
  if (Call.ToDo == CommandLine::Action::Init)
    return initProject(Call);
  if (Call.ToDo == CommandLine::Action::ListChecks)
    return listChecks(Call);
  if (Call.ToDo == CommandLine::Action::Explain)
    return explain(Call.CheckToExplain);
  if (Call.ToDo == CommandLine::Action::Merge)
    return merge(Call);
  if (Call.Inputs.Paths.empty() && Call.Inputs.BuildPath.empty())
    return createStringError("name a file or a folder, as in 'cuda-lint .', or "
                             "a build with -p; --help lists the options");

  Expected<Plan> Planned = planUnits(Call.Inputs);
  if (!Planned)
    return Planned.takeError();

  if (Call.Part)
    keepShard(*Planned, *Call.Part);
  for (const std::string &Note : Planned->Notes)
    sayNote(Note);
  if (Call.ToDo == CommandLine::Action::PrintCommands)
    return printCommands(std::move(*Planned), Call.Analysis.Given);

  std::optional<FixTrial> Trial;
  if (makesFixes(Call))
    Trial = trialFor(Call, projectPathsOf(Call.Inputs, Planned->Units));
  Report Merged = analyzeProgram(
      *Planned, Trial ? Trial->Analysis : Call.Analysis, Call.Limits,
      sayProgress, [&](const Unit &Work, const UnitOutcome &Outcome) {
        if (Trial)
          Trial->Known.push_back({Work, Outcome});
      });
  if (Call.Part)
    Merged.Shards = {*Call.Part};
  return deliverTried(std::move(Merged), Call.Output, std::move(Trial));
}

static ExitStatus runAndFlush(ArrayRef<const char *> Words) {
  Expected<CommandLine> Call = parseCommandLine(Words);
  Expected<ExitStatus> Status =
      Call ? run(*Call) : Expected<ExitStatus>(Call.takeError());
  if (!Status) {
    sayError(toString(Status.takeError()));
    return Failed;
  }
  outs().flush();
  if (std::error_code Failure = outs().error()) {
    outs().clear_error();
    sayError("cannot write the output: " + Failure.message());
    return Failed;
  }
  return *Status;
}

int main(int Count, const char **Words) {
  linkChecks();
  const ExitStatus Status = runAndFlush(ArrayRef(Words, Count));
  // LLVM aborts over a stream that ends with an error, and nobody can be told
  // of this one.
  errs().clear_error();
  outs().flush();
  outs().clear_error();
  return Status;
}
