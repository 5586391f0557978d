//===- Report.cpp - All that a run has to tell, which each format writes --===//

#include "Report/Report.h"
#include "llvm/ADT/StringExtras.h"
#include <set>

using namespace llvm;

namespace cudalint {

Statistics totalFigures(const Report &R) {
  Statistics Sum;
  for (const UnitStatus &Unit : R.Units) {
    Sum.Launches += Unit.Figures.Launches;
    Sum.LaunchesFollowed += Unit.Figures.LaunchesFollowed;
    Sum.AccessesDecided += Unit.Figures.AccessesDecided;
    Sum.AccessesUndecided += Unit.Figures.AccessesUndecided;
    for (const auto &[Bound, Times] : Unit.Figures.BoundsHit)
      Sum.BoundsHit[Bound] += Times;
  }
  return Sum;
}

std::vector<Finding> failuresAsFindings(const Report &R) {
  std::vector<Finding> Failures;
  for (const UnitStatus &Unit : R.Units) {
    if (Unit.Failure.empty())
      continue;
    Finding &F = Failures.emplace_back();
    F.Check = "cuda-lint-not-analysed";
    F.Level = Finding::Severity::Error;
    F.Message.Where.File = Unit.File;
    F.Message.Text = "not analysed in full: " + Unit.Failure;
  }
  return Failures;
}

std::string missingShards(const Report &R) {
  constexpr size_t MostNamed = 8;
  std::map<unsigned, std::set<unsigned>> Present;
  for (const Shard &S : R.Shards)
    Present[S.Count].insert(S.Index);
  std::vector<std::string> Missing;
  for (const auto &[Count, Indices] : Present)
    for (unsigned I = 1; I <= Count && Missing.size() <= MostNamed; ++I)
      if (!Indices.count(I))
        Missing.push_back(utostr(I) + "/" + utostr(Count));
  if (Missing.size() > MostNamed)
    Missing.back() = "...";
  return join(Missing, ", ");
}

} // namespace cudalint
