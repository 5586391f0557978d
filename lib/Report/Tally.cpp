//===- Tally.cpp - How many faults, habits and proofs a report has --------===//

#include "Report/Tally.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudalint {

bool isHabit(StringRef Check) {
  return Check.starts_with("cuda-unchecked-") ||
         Check.starts_with("cuda-torch-") || Check == "cuda-removed-api";
}

std::string Tally::text() const {
  auto Sorted = to_vector_of<std::pair<StringRef, size_t>>(ByCheck);
  sort(Sorted, [](const auto &A, const auto &B) {
    return std::pair(B.second, A.first) < std::pair(A.second, B.first);
  });
  return join(map_to_vector(Sorted,
                            [](const auto &Each) {
                              return utostr(Each.second) + " " +
                                     Each.first.str();
                            }),
              ", ");
}

static Tally tally(ArrayRef<Finding> Findings, bool OfHabits) {
  Tally Counts;
  for (const Finding &Each : Findings)
    if (!Each.isCompileError() && isHabit(Each.Check) == OfHabits) {
      ++Counts.ByCheck[Each.Check];
      ++Counts.Total;
    }
  return Counts;
}

Tally faultsIn(ArrayRef<Finding> Findings) {
  return tally(Findings, /*OfHabits=*/false);
}

Tally habitsIn(ArrayRef<Finding> Findings) {
  return tally(Findings, /*OfHabits=*/true);
}

std::string counted(size_t Count, StringRef One, StringRef Many) {
  return utostr(Count) + " " +
         (Count == 1     ? One.str()
          : Many.empty() ? One.str() + "s"
                         : Many.str());
}

std::string provedText(ArrayRef<LaunchRow> Launches) {
  using Verdict = LaunchRow::Verdict;
  std::map<std::tuple<StringRef, unsigned, unsigned>, Verdict> Worst;
  for (const LaunchRow &Row : Launches) {
    Verdict &Own = Worst[{Row.Where.File, Row.Where.Line, Row.Where.Column}];
    Own = std::max(Own, Row.Result);
  }
  const size_t Needing = count(make_second_range(Worst), Verdict::Needs);
  return utostr(count(make_second_range(Worst), Verdict::Fits)) + " of " +
         counted(Worst.size(), "launch", "launches") + " proved to fit" +
         (Needing ? ", and " + utostr(Needing) + " more under a condition"
                  : "");
}

} // namespace cudalint
