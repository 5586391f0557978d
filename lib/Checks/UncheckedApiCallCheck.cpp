//===- UncheckedApiCallCheck.cpp - Statuses that are dropped --------------===//

#include "Checks/Base/TraceCheck.h"
#include "Checks/Source/CheckerNames.h"
#include "Faults/Errors/DroppedStatuses.h"

using namespace clang;

namespace cudalint {

namespace {

class UncheckedApiCallCheck : public TraceCheck {
public:
  using TraceCheck::TraceCheck;

private:
  bool restsOnWitness() const override { return false; }

  void checkUnit(Analysis &Unit) override {
    auto IsCheck = [](const UnseenCall &Call) {
      return !Call.Callee || saysItChecks(nameOf(Call.Callee));
    };
    for (const Status *S : findDroppedStatuses(Unit.trace(), IsCheck)) {
      if (!isFirstAt(S->At))
        continue;
      report(S->At,
             "the status of '%0' is dropped, and no later check picks it up")
          << S->Name;
      noteCalls(*S);
      note(
          S->At,
          "test the status, or cast it to 'void' if a failure does not matter");
    }
  }
};

} // namespace

CUDA_LINT_CHECK(UncheckedApiCallCheck)

} // namespace cudalint
