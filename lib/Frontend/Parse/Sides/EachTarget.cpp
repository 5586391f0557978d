//===- EachTarget.cpp - Parses a unit for each side and target ------------===//

#include "Frontend/Parse/Sides/EachTarget.h"
#include "Frontend/Flags/ParseCommand.h"
#include "Frontend/Parse/Sides/MergeParses.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace cudalint {

namespace {

using Targets = std::vector<std::string>;

/// Its functions go on from the last parse of the device's side.
struct Parser {
  UnitOutcome addHost(UnitOutcome Device, const Unit &Work);
  std::vector<Targets> groupTargets(const Unit &Work);

  LintSettings Settings;
  RewritingFileSystem &Files;
  ParseFunction Parse;
  SideComparison Sides = {};
};

} // namespace

UnitOutcome Parser::addHost(UnitOutcome Device, const Unit &Work) {
  if (!Sides.NeedsHostParse || !Device.Result.Failure.empty())
    return Device;
  UnitOutcome Host = Parse(hostSideOf(Work), Settings);
  // A device's body may use what is declared only for the device.
  if (!Host.Result.Failure.empty() && !Sides.Bodies.Braces.empty()) {
    const SaveAndRestore Plain(Settings.HostGetsDeviceBodies, false);
    return addHost(Parse(Work, Settings), Work);
  }
  // A run across files reads the device's side.
  Host.Index = std::move(Device.Index);
  Host.Index.HasSides = true;
  return mergeSides(std::move(Device), std::move(Host), Sides);
}

/// The code for some of the targets still sees the list of all.
static Unit narrowed(Unit Work, Targets Some) {
  Work.Flags.Arguments.push_back(targetListFlag(Work.Flags.Targets));
  Work.Flags.Targets = std::move(Some);
  return Work;
}

static unsigned numberOf(StringRef Target) {
  unsigned Number = 0;
  return Target.split('_').second.consumeInteger(10, Number) ? 0 : Number;
}

/// The targets that see the same code, the newest first.
std::vector<Targets> Parser::groupTargets(const Unit &Work) {
  Targets All = Work.Flags.Targets;
  sort(All, [](StringRef A, StringRef B) {
    return std::pair(numberOf(A), A) > std::pair(numberOf(B), B);
  });
  std::vector<Targets> Groups = {{All.front()}};
  std::vector<OwnTokens> Seen = {Sides.Tokens};
  for (const std::string &Target : drop_begin(All)) {
    // For a target that is too old to be parsed, the next one stands.
    if (numberOf(parseArchitecture(Target)) > numberOf(Target)) {
      Groups.back().push_back(Target);
      continue;
    }
    const Unit Other = narrowed(Work, {Target});
    OwnTokens Tokens = scanOwnTokens(Other, Files, Sides.Uses);
    const size_t Index =
        find_if(Seen,
                [&](const OwnTokens &Each) {
                  return differences(Each, Tokens, Sides.Libraries).empty();
                }) -
        Seen.begin();
    if (Index == Seen.size()) {
      Seen.push_back(std::move(Tokens));
      Groups.emplace_back();
    }
    Groups[Index].push_back(Target);
  }
  return Groups;
}

/// Whether holding its code against another target's limits may have mattered.
static bool dependsOnLimits(const UnitResult &Result, SummaryRequest Asked) {
  return (Asked.Launches && any_of(Result.Summary.Launches,
                                   [](const LaunchRow &Row) {
                                     return Row.Result !=
                                            LaunchRow::Verdict::Fits;
                                   })) ||
         any_of(Result.Findings, [](const Finding &Each) {
           return Each.Check != "cuda-unchecked-launch";
         });
}

UnitOutcome parseEachTarget(const Unit &Work, const LintSettings &Settings,
                            RewritingFileSystem &Files, ParseFunction Parse) {
  Parser Each{Settings, Files, Parse};
  Each.Settings.Sides = &Each.Sides;
  UnitOutcome Newest = Parse(Work, Each.Settings);
  std::vector<Targets> Groups;
  if (Each.Sides.Uses.AsksArchitecture && Work.Flags.Targets.size() > 1 &&
      Newest.Result.Failure.empty())
    Groups = Each.groupTargets(Work);
  if (Groups.size() < 2)
    return Each.addHost(std::move(Newest), Work);

  std::vector<TargetOutcome> Parts;
  for (const Targets &Group : Groups) {
    const Unit Part = narrowed(Work, Group);
    if (std::string &Limits =
            Each.Settings.Options.CheckOptions["GpuArch"].Value;
        StringRef(Limits).trim() != "any")
      Limits = join(Group, ",");
    UnitOutcome Device =
        Parts.empty() && !dependsOnLimits(Newest.Result, Settings.Summary)
            ? Newest
            : Parse(Part, Each.Settings);
    Parts.push_back(
        {join(reverse(Group), ", "), Each.addHost(std::move(Device), Part)});
  }
  Parts.front().Outcome.Index.HasSides = true;
  return mergeTargets(std::move(Parts));
}

} // namespace cudalint
