//===- FixTrial.cpp - Tries fixes out before they are written -------------===//

#include "Frontend/Fix/FixTrial.h"
#include "Frontend/Fix/Readers.h"
#include "Frontend/Run/Scheduler.h"
#include "Report/Fixes.h"
#include "Support/Paths.h"

using namespace llvm;

namespace cudalint {

/// The offset before the edits; for new text, that of its edit.
static unsigned oldOffset(const FileChange &Change, unsigned Offset) {
  for (const Edit &E : Change.Edits) {
    if (Offset < E.Offset + E.Text.size())
      return std::min(Offset, E.Offset);
    Offset += E.Length - E.Text.size();
  }
  return Offset;
}

/// What After has that Before has not; empty if there is nothing. A finding is
/// the same if its check and its line are, since a fix may change its numbers.
static std::string harmDone(const UnitResult &Before, const UnitResult &After,
                            const FixPlan &Plan) {
  std::map<std::tuple<StringRef, std::string, unsigned>, unsigned> Old;
  for (const Finding &F : Before.Findings)
    ++Old[{F.Check, realPath(F.Message.Where.File), F.Message.Where.Line}];
  for (const Finding &F : After.Findings) {
    const bool IsError = F.isCompileError();
    // The other findings of code that does not parse mean little.
    if (!IsError && !After.Failure.empty())
      continue;
    const std::string File = realPath(F.Message.Where.File);
    unsigned Line = F.Message.Where.Line;
    if (const auto Change = Plan.Changes.find(File);
        Change != Plan.Changes.end())
      Line = Change->second.Source
                 ->position(oldOffset(Change->second, F.Message.Offset))
                 .Line;
    if (Old[{F.Check, File, Line}]-- == 0)
      return (IsError ? "it brings an error to "
                      : "it brings a finding of " + F.Check + " to ") +
             quotedPath(After.File) + ": " + F.Message.Text;
  }
  return After.Failure.empty() ? ""
                               : "with it, " + quotedPath(After.File) +
                                     " is not fully analysed: " + After.Failure;
}

namespace {

class Bisection {
public:
  Bisection(const FixTrial &Trial, const Readers &Units,
            function_ref<void(Finding &, StringRef)> Drop)
      : Trial(Trial), Units(Units), Drop(Drop) {}

  /// Adds to the accepted fixes those that do no harm beside them.
  void admit(ArrayRef<Finding *> Candidates) {
    append_range(Accepted, Candidates);
    const std::string Harm = tryAccepted();
    if (Harm.empty())
      return;
    Accepted.resize(Accepted.size() - Candidates.size());
    if (Candidates.size() == 1)
      return Drop(*Candidates.front(), Harm);
    admit(Candidates.take_front(Candidates.size() / 2));
    admit(Candidates.drop_front(Candidates.size() / 2));
  }

private:
  std::string tryAccepted();

  const FixTrial &Trial;
  const Readers &Units;
  function_ref<void(Finding &, StringRef)> Drop;
  Sources Files;
  std::vector<Finding *> Accepted;
  /// A unit with some fixes in the files that it reads, and the harm they do.
  using Attempt = std::pair<const LintedUnit *, std::vector<const Finding *>>;
  std::map<Attempt, std::string> Tried;
};

} // namespace

std::string Bisection::tryAccepted() {
  const auto Findings = to_vector_of<Finding, 0>(make_pointee_range(Accepted));
  const FixPlan Plan = planFixes(Findings, Files);
  std::map<const LintedUnit *, std::vector<const Finding *>> Affected;
  for (const auto &[Copy, Original] : zip(Findings, Accepted))
    if (Plan.Taken.count(&Copy))
      for (const LintedUnit *Reader : Units.of(Copy))
        Affected[Reader].push_back(Original);

  std::vector<Attempt> New;
  std::vector<Unit> Changed;
  for (const auto &Each : Affected) {
    if (Tried.count(Each))
      continue;
    New.emplace_back(Each);
    Unit &Work = Changed.emplace_back(Each.first->Work);
    Work.MayBeFragment = false;
    for (const std::string &File : Each.first->Outcome.Entered)
      if (const auto Change = Plan.Changes.find(File);
          Change != Plan.Changes.end())
        Work.Unsaved[File] = Change->second.newText();
  }
  const std::vector<UnitResult> Results = runUnits(
      Changed, Trial.Limits,
      [&](const Unit &Work) { return analyzeUnit(Work, Trial.Analysis); },
      Trial.Progress);
  for (const auto &[Each, After] : zip_equal(New, Results))
    Tried[Each] = harmDone(Each.first->Outcome.Result, After, Plan);

  for (const auto &Each : Affected)
    if (const std::string &Harm = Tried[Each]; !Harm.empty())
      return Harm;
  return "";
}

std::vector<std::string> dropUnsafeFixes(MutableArrayRef<Finding> Findings,
                                         FixTrial Trial) {
  std::map<const Finding *, std::string> Lines;
  auto Drop = [&](Finding &F, StringRef Why) {
    Lines[&F] = skippedFix(F, Why);
    F.Fix.clear();
  };
  std::set<std::string> Edited;
  for (Finding &F : Findings) {
    for (const Edit &E : F.Fix)
      if (Error Why = Trial.Project.check(E.File)) {
        Drop(F, toString(std::move(Why)));
        break;
      }
    for (const Edit &E : F.Fix)
      Edited.insert(realPath(E.File));
  }

  const Readers Units(Edited, Trial);
  std::vector<Finding *> Candidates;
  for (Finding &F : Findings) {
    if (F.Fix.empty())
      continue;
    if (Error Why = Units.agreeTo(F))
      Drop(F, toString(std::move(Why)));
    else
      Candidates.push_back(&F);
  }
  Bisection(Trial, Units, Drop).admit(Candidates);
  const auto InOrder = make_second_range(Lines);
  return {InOrder.begin(), InOrder.end()};
}

} // namespace cudalint
