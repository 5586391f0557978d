//===- Retries.cpp - Parses a unit again until it is understood -----------===//

#include "Frontend/Parse/Retries.h"
#include "Frontend/Dialect/ErrorRecovery.h"
#include "Frontend/Parse/LibraryHeaders.h"
#include "Frontend/Parse/Sides/EachTarget.h"
#include "Frontend/Project/HeaderTemplates.h"
#include "Support/FileNames.h"
#include "Support/Paths.h"

using namespace llvm;

namespace cudalint {

static UnitOutcome parse(const Unit &Work, const LintSettings &Settings,
                         RewritingFileSystem &Files) {
  if (auto Outcome =
          parseAndCheck(Work, Skipping::SystemBodies, Settings, Files))
    return std::move(*Outcome);
  return *parseAndCheck(Work, Skipping::SystemBodiesButTemplates, Settings,
                        Files);
}

static size_t errorsIn(const UnitOutcome &Outcome) {
  return count_if(Outcome.Result.Findings,
                  [](const Finding &Each) { return Each.isCompileError(); });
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
    if (Each.isCompileError())
      Texts.push_back(Each.Message.Text);
  return Texts;
}

/// Library headers are moved forward only where that is not the cause of an
/// error. OrderIsInnocent says that it was seen not to be.
static UnitOutcome parseLibrariesFirst(const Unit &Work, LintSettings Settings,
                                       RewritingFileSystem &Files,
                                       bool &OrderIsInnocent) {
  if (Work.WrittenIn != Language::HostC)
    Settings.Libraries = libraryLayersOf(Work, Files);
  UnitOutcome Moved = parse(Work, Settings, Files);
  if (!errorsIn(Moved) || Settings.Libraries.empty() || OrderIsInnocent ||
      lacksOnlyHeader(Moved))
    return Moved;
  Settings.Libraries.clear();
  UnitOutcome AsWritten = parse(Work, Settings, Files);
  OrderIsInnocent = errorTextsOf(Moved) == errorTextsOf(AsWritten);
  return AsWritten;
}

UnitOutcome parseWithRecovery(Unit Work, const LintSettings &Settings,
                              RewritingFileSystem &Files) {
  // One error may hide another, and only the first few are recorded.
  constexpr unsigned MaxRounds = 5;
  bool OrderIsInnocent = false;
  UnitOutcome Best =
                  parseLibrariesFirst(Work, Settings, Files, OrderIsInnocent),
              Last = Best;
  for (unsigned Round = 0; Round < MaxRounds &&
                           recoverFromErrors(Last.Result.Findings, Work, Files);
       ++Round) {
    Last = parseLibrariesFirst(Work, Settings, Files, OrderIsInnocent);
    if (errorsIn(Last) < errorsIn(Best))
      Best = Last;
  }
  return Best;
}

UnitOutcome parseFully(const Unit &Work, const LintSettings &Settings,
                       RewritingFileSystem &Files) {
  UnitOutcome Outcome = parseEachTarget(
      Work, Settings, Files, [&](const Unit &Part, const LintSettings &Own) {
        return parseWithRecovery(Part, Own, Files);
      });
  explainMissingHeader(Outcome.Result);
  return Outcome;
}

} // namespace cudalint
