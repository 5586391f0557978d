//===- Reports.cpp - Writes the reports that the options ask for ----------===//

#include "Reports.h"
#include "Console.h"
#include "Report/Annotations.h"
#include "Report/Diff.h"
#include "Report/ExportFixes.h"
#include "Report/Html.h"
#include "Report/Json.h"
#include "Report/Launches.h"
#include "Report/Merge.h"
#include "Report/Sarif.h"
#include "Report/Tally.h"
#include "Report/Text.h"
#include "Support/ReplaceFile.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace cudalint {

static Error writeTo(StringRef Path, function_ref<void(raw_ostream &)> Write) {
  std::string Text;
  raw_string_ostream OS(Text);
  Write(OS);
  if (Path != "-")
    return replaceFile(Path, Text);
  outs() << Text;
  outs().flush();
  return Error::success();
}

static void sayNotes(ArrayRef<std::string> Lines) {
  for (const std::string &Line : Lines)
    sayNote(Line);
}

static void writeFormat(raw_ostream &OS, const Report &R,
                        const ReportSettings &Settings,
                        std::optional<bool> Colour) {
  std::string Root = workingDirectory();
  switch (Settings.Format) {
  case ReportFormat::Text:
    printText(OS, R.Findings,
              {Colour.value_or(Settings.Output == "-" && wantsColour(outs()))});
    if (Settings.Launches)
      printLaunches(OS << (R.Findings.empty() ? "" : "\n"), R.Launches, Root);
    return;
  case ReportFormat::Json:
    return writeJson(OS, R, Root);
  case ReportFormat::Html:
    return writeHtml(OS, R, Root);
  case ReportFormat::Sarif:
    writeSarif(OS, R, Root);
    break;
  case ReportFormat::Github:
    writeGithub(OS, R, Root);
    break;
  case ReportFormat::Gitlab:
    writeGitlab(OS, R, Root);
    break;
  case ReportFormat::Diff:
    printText(errs(), R.Findings, {Colour.value_or(wantsColour(errs()))});
    sayNotes(writeDiff(OS, R.Findings, Root));
    break;
  }
  // These formats have no place for the table.
  if (Settings.Launches)
    printLaunches(errs(), R.Launches, Root);
}

static Error applyBaseline(Report &R, const ReportSettings &Settings) {
  std::optional<Baseline> Accepted = Settings.Accepted;
  StringRef Path = Settings.WriteBaseline;
  // The files that failed would lose the findings that were accepted for them.
  if (!Path.empty() && sys::fs::exists(Path) && !failuresAsFindings(R).empty())
    return createStringError("'" + Path +
                             "' is left as it was, since a file was not fully "
                             "analysed; remove it to write a new one");
  if (!Path.empty())
    if (Error Failure = Baseline::write(Path, workingDirectory(), R.Findings)
                            .moveInto(Accepted))
      return Failure;
  if (!Accepted)
    return Error::success();
  const size_t Faults = faultsIn(R.Findings).Total,
               Count = Accepted->filter(R.Findings);
  if (Path.empty())
    sayNote("the baseline accepts " + counted(Count, "finding"));
  else
    sayNote("wrote " + counted(Count, "finding") + " to '" + Path +
            "', which accepts " + counted(Faults, "fault") + " and " +
            counted(Count - Faults, "habit"));
  return Error::success();
}

bool writeReports(Report &R, const ReportSettings &Settings,
                  std::optional<bool> Colour) {
  bool Succeeded = true;
  auto Check = [&](Error Failure) {
    if (!Failure)
      return;
    sayError(toString(std::move(Failure)));
    Succeeded = false;
  };
  Check(applyBaseline(R, Settings));
  std::vector<std::string> Dropped;
  if (Settings.DropUnsafeFixes)
    Dropped = Settings.DropUnsafeFixes(R.Findings);
  Check(writeTo(Settings.Output, [&](raw_ostream &OS) {
    writeFormat(OS, R, Settings, Colour);
  }));
  if (!Settings.ExportFixes.empty())
    Check(writeTo(Settings.ExportFixes, [&](raw_ostream &OS) {
      sayNotes(exportFixes(OS, R.Findings,
                           R.Units.empty() ? "" : R.Units.front().File));
    }));
  sayNotes(Dropped);
  return Succeeded;
}

Expected<Report> readReports(ArrayRef<std::string> Paths) {
  if (Paths.empty())
    return createStringError("--merge needs reports from --format=json");
  std::vector<Report> Parts;
  for (const std::string &Path : Paths)
    if (Error Failure =
            readJson(Path, workingDirectory()).moveInto(Parts.emplace_back()))
      return Failure;
  return mergeReports(Parts);
}

} // namespace cudalint
