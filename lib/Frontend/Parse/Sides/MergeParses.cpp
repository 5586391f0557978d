//===- MergeParses.cpp - The outcomes of several parses of one unit -------===//

#include "Frontend/Parse/Sides/MergeParses.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudalint {

using Verdict = LaunchRow::Verdict;

/// These ask only what host code does, and take an unseen call by its text.
static constexpr StringLiteral HostChecks[] = {"cuda-unchecked-launch",
                                               "cuda-unchecked-api-call"};

static auto keyOf(const FilePlace &Where) {
  return std::tuple(Where.File, Where.Line, Where.Column);
}

static auto keyOf(const Finding &F) {
  return std::tuple(keyOf(F.Message.Where), F.Check);
}

static unsigned accessesIn(const Statistics &Figures) {
  return Figures.AccessesDecided + Figures.AccessesUndecided;
}

/// Adds all but the launches. The parses count mostly the same launches and
/// accesses, so the larger figure stands for both.
static void addOutcome(UnitOutcome &Into, const UnitOutcome &More) {
  UnitResult &Result = Into.Result;
  std::set<decltype(keyOf(Finding()))> Known;
  for (const Finding &Each : Result.Findings)
    Known.insert(keyOf(Each));
  for (const Finding &Each : More.Result.Findings)
    if (!Known.count(keyOf(Each)))
      Result.Findings.push_back(Each);
  if (Result.Failure.empty())
    Result.Failure = More.Result.Failure;
  append_range(Into.Entered, More.Entered);
  append_range(Result.Summary.Pictures, More.Result.Summary.Pictures);
  append_range(Result.Summary.Premises, More.Result.Summary.Premises);
  append_range(Result.Summary.Visits, More.Result.Summary.Visits);
  append_range(Result.CutShortBy, More.Result.CutShortBy);
  sort(Result.CutShortBy);
  Result.CutShortBy.erase(unique(Result.CutShortBy), Result.CutShortBy.end());

  Statistics &Own = Result.Summary.Figures;
  const Statistics &Other = More.Result.Summary.Figures;
  Own.Launches = std::max(Own.Launches, Other.Launches);
  Own.LaunchesFollowed = std::max(Own.LaunchesFollowed, Other.LaunchesFollowed);
  if (std::pair(accessesIn(Other), Other.AccessesUndecided) >
      std::pair(accessesIn(Own), Own.AccessesUndecided)) {
    Own.AccessesDecided = Other.AccessesDecided;
    Own.AccessesUndecided = Other.AccessesUndecided;
  }
  for (const auto &[Bound, Times] : Other.BoundsHit)
    Own.BoundsHit[Bound] = std::max(Own.BoundsHit[Bound], Times);
}

/// The host's parse knows which launches there are. Where it cannot judge one,
/// since it sees another kernel, the device's parse does.
static void addDeviceRows(std::vector<LaunchRow> &Rows,
                          ArrayRef<LaunchRow> OfDevice) {
  std::set<decltype(keyOf(FilePlace()))> Open, Taken;
  for (const LaunchRow &Row : Rows)
    Open.insert(keyOf(Row.Where));
  for (const LaunchRow &Row : Rows)
    if (Row.Result != Verdict::Undecided)
      Open.erase(keyOf(Row.Where));
  for (const LaunchRow &Row : OfDevice)
    if (Open.count(keyOf(Row.Where)))
      Taken.insert(keyOf(Row.Where));
  auto IsTaken = [&](const LaunchRow &Row) {
    return Taken.count(keyOf(Row.Where));
  };
  erase_if(Rows, IsTaken);
  append_range(Rows, make_filter_range(OfDevice, IsTaken));
}

UnitOutcome mergeSides(UnitOutcome Device, UnitOutcome Host,
                       const SideComparison &Sides) {
  if (!Host.Result.Failure.empty())
    Host.Result.Failure += " on the host's side";
  if (Sides.HostSeesKernels && Host.Result.Failure.empty()) {
    append_range(Host.Entered, Device.Entered);
    return Host;
  }
  auto IsLeftToHost = [&](const FilePlace &Where) {
    return any_of(Sides.LeftToHost,
                  [&](const DeclSpan &Span) { return Span.contains(Where); });
  };
  erase_if(Device.Result.Findings, [&](const Finding &Each) {
    return is_contained(HostChecks, Each.Check) ||
           IsLeftToHost(Each.Message.Where);
  });
  erase_if(Device.Result.Summary.Launches,
           [&](const LaunchRow &Row) { return IsLeftToHost(Row.Where); });
  if (Sides.LosesLaunch) {
    const std::string Bound = "__CUDA_ARCH__ on both sides";
    Device.Result.CutShortBy.push_back(Bound);
    Device.Result.Summary.Figures.BoundsHit[Bound] = 1;
  }
  addOutcome(Host, Device);
  addDeviceRows(Host.Result.Summary.Launches, Device.Result.Summary.Launches);
  return Host;
}

static void takeWorse(LaunchRow &Row, LaunchRow Other, StringRef Targets) {
  if (!Other.Reason.empty())
    Other.Reason += (" (for " + Targets + ")").str();
  Row.merge(Other);
}

static void addTargetRows(std::vector<LaunchRow> &Rows,
                          const TargetOutcome &Part) {
  auto KeyOf = [](const LaunchRow &Row) {
    return std::tuple(keyOf(Row.Where), Row.Kernel, Row.Grid, Row.Block,
                      Row.SharedBytes);
  };
  std::map<decltype(KeyOf(LaunchRow())), size_t> Known;
  for (auto [Index, Row] : enumerate(Rows))
    Known.emplace(KeyOf(Row), Index);
  for (const LaunchRow &Row : Part.Outcome.Result.Summary.Launches)
    if (const auto Same = Known.find(KeyOf(Row)); Same != Known.end())
      takeWorse(Rows[Same->second], Row, Part.Targets);
    else
      Rows.push_back(Row);
}

UnitOutcome mergeTargets(std::vector<TargetOutcome> Parts) {
  std::map<decltype(keyOf(Finding())), std::vector<StringRef>> FoundFor;
  for (TargetOutcome &Part : Parts) {
    if (std::string &Failure = Part.Outcome.Result.Failure; !Failure.empty())
      Failure += " for " + Part.Targets;
    for (const Finding &Each : Part.Outcome.Result.Findings)
      if (auto &Targets = FoundFor[keyOf(Each)];
          !is_contained(Targets, Part.Targets))
        Targets.push_back(Part.Targets);
  }
  UnitOutcome Whole = std::move(Parts.front().Outcome);
  for (const TargetOutcome &Part : drop_begin(Parts)) {
    addOutcome(Whole, Part.Outcome);
    addTargetRows(Whole.Result.Summary.Launches, Part);
  }
  for (Finding &Each : Whole.Result.Findings)
    if (const auto &Targets = FoundFor[keyOf(Each)];
        Targets.size() < Parts.size()) {
      Each.Notes.push_back({Each.Message.Where, Each.Message.Offset,
                            "when compiled for " + join(Targets, ", ")});
      // It would also change the code of the targets that are right.
      Each.Fix.clear();
    }
  return Whole;
}

} // namespace cudalint
