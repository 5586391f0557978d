//===- Scheduler.cpp - Analyses the units of a plan -----------------------===//

#include "Frontend/Run/Scheduler.h"
#include "Frontend/Run/OutcomeCodec.h"
#include "Support/FileNames.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include <numeric>

using namespace llvm;

namespace cudalint {

/// Whole sources go first, then sources that may be fragments, then headers.
static int roundOf(const Unit &Work) {
  return !Work.MayBeFragment ? 0 : isCudaSource(Work.File) ? 1 : 2;
}

/// A large file that started last would leave the other cores idle.
static std::vector<size_t> largestFirst(ArrayRef<const Unit *> Batch) {
  std::vector<uint64_t> Sizes(Batch.size());
  for (auto [Each, Size] : zip(Batch, Sizes))
    std::ignore = sys::fs::file_size(Each->File, Size);
  std::vector<size_t> Order(Batch.size());
  std::iota(Order.begin(), Order.end(), 0);
  sort(Order, [&](size_t A, size_t B) {
    return std::pair(Sizes[A], B) > std::pair(Sizes[B], A);
  });
  return Order;
}

UnitOutcome outcomeOf(const Unit &Work, Expected<std::string> Sent) {
  if (!Sent)
    return failedUnit(Work.File, toString(Sent.takeError()));
  return decodeOutcome(*Sent).value_or(
      failedUnit(Work.File, "its process sent no result"));
}

std::vector<UnitResult>
runUnits(ArrayRef<Unit> Units, const WorkerLimits &Limits,
         function_ref<UnitOutcome(const Unit &)> Analyze,
         function_ref<void(size_t, size_t)> Progress,
         function_ref<void(const Unit &, const UnitOutcome &)> Keep) {
  std::vector<UnitResult> Results;
  StringSet<> Entered;
  for (int Round : {0, 1, 2}) {
    std::vector<const Unit *> Batch;
    for (const Unit &Each : Units)
      if (roundOf(Each) == Round && !Entered.contains(realPath(Each.File)))
        Batch.push_back(&Each);
    const size_t First = Results.size();
    size_t Done = First;
    Results.resize(First + Batch.size());
    Progress(Done, Results.size());
    const std::vector<size_t> Order = largestFirst(Batch);
    runWorkers(
        Batch.size(), Limits,
        [&](size_t Turn) {
          return encodeOutcome(Analyze(*Batch[Order[Turn]]));
        },
        [&](size_t Turn, Expected<std::string> Sent) {
          const size_t Index = Order[Turn];
          UnitOutcome Outcome = outcomeOf(*Batch[Index], std::move(Sent));
          if (Keep)
            Keep(*Batch[Index], Outcome);
          Entered.insert_range(Outcome.Entered);
          Results[First + Index] = std::move(Outcome.Result);
          Progress(++Done, Results.size());
        });
  }
  return Results;
}

} // namespace cudalint
