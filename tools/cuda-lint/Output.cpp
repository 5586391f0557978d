//===- Output.cpp - What becomes of the results of a run ------------------===//

#include "Output.h"
#include "Console.h"
#include "Report/Fixes.h"
#include "Report/Omissions.h"
#include "Report/Tally.h"
#include "Statistics.h"
#include "Support/Paths.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/raw_ostream.h"
#include <llvm/ADT/MapVector.h>

using namespace llvm;

namespace cudalint {

static bool fix(ArrayRef<Finding> Findings) {
  FixOutcome Outcome = applyFixes(Findings);
  for (const std::string &Line : Outcome.Skipped)
    sayNote(Line);
  for (const std::string &Line : Outcome.Errors)
    sayError(Line);
  sayNote("fixed " + counted(Outcome.Applied, "finding") + " in " +
          counted(Outcome.FilesChanged, "file"));
  return Outcome.Errors.empty();
}

static ExitStatus sumUp(const Report &Results) {
  for (const Omission &Each : firstOmissions(Results))
    sayOmission("'" + relativePath(Each.File, workingDirectory()) + "' was " +
                Each.Text);
  StringSet<> Files, Failures;
  // What to install is said once, for all files that need it.
  MapVector<std::pair<StringRef, StringRef>, SmallVector<StringRef, 1>>
      ByReason;
  for (const UnitStatus &Unit : Results.Units) {
    Files.insert(Unit.File);
    if (!Unit.Failure.empty() && Failures.insert(Unit.File).second)
      ByReason[{Unit.Failure, StringRef(Unit.Failure).contains("; install")
                                  ? StringRef()
                                  : StringRef(Unit.File)}]
          .push_back(Unit.File);
  }
  for (const auto &[Key, Alike] : ByReason)
    sayError("'" + relativePath(Alike.front(), workingDirectory()) +
             (Alike.size() > 1
                  ? "' and " + counted(Alike.size() - 1, "other file") + " were"
                  : "' was") +
             " not fully analysed: " + Key.first);
  const Tally Faults = faultsIn(Results.Findings),
              Habits = habitsIn(Results.Findings);
  const size_t Count = Faults.Total + Habits.Total;
  if (Count)
    sayNote(counted(Faults.Total, "fault") + (Faults.Total ? ": " : "") +
            Faults.text());
  if (Habits.Total)
    sayNote(counted(Habits.Total, "habit") + ": " + Habits.text());
  if (!Results.Launches.empty())
    sayNote(provedText(Results.Launches));
  std::string Summary =
      counted(Count, "finding") + " in " + counted(Files.size(), "file");
  if (!Failures.empty())
    Summary += "; " + counted(Failures.size(), "file") + " not fully analysed";
  const size_t LeftOut = Results.LeftOut.size() + Results.Unparsed.size();
  if (LeftOut)
    Summary += "; " + counted(LeftOut, "file") + " left out";
  if (size_t Cut = omissionsOf(Results).size() - LeftOut)
    Summary += "; " + counted(Cut, "file") + " cut short";
  sayNote(Summary);
  return !Failures.empty() ? Failed : Count ? HasFindings : Clean;
}

ExitStatus deliver(Report Results, const OutputSettings &Settings) {
  bool Succeeded = writeReports(Results, Settings.Reports, Settings.Colour);
  Succeeded &= !Settings.Fix || fix(Results.Findings);
  if (Settings.Statistics)
    printStatistics(errs(), Results);
  ExitStatus Status = sumUp(Results);
  return Succeeded ? Status : Failed;
}

} // namespace cudalint
