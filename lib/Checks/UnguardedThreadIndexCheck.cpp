//===- UnguardedThreadIndexCheck.cpp - Surplus threads get in -------------===//

#include "Checks/Base/TraceCheck.h"
#include "Checks/FixIts/GuardFix.h"
#include "Checks/Summary/Pictures.h"
#include "Checks/Wording/AccessWording.h"

using namespace clang;

namespace cudalint {

namespace {

class UnguardedThreadIndexCheck : public TraceCheck {
public:
  using TraceCheck::TraceCheck;

private:
  void checkUnit(Analysis &Unit) override {
    for (const AccessFault &F : Unit.queries().shared<AccessFaults>().all())
      if (F.isUnguarded() && wants(F.Level) &&
          !(F.Overflows && isEnabled("cuda-index-overflow")) &&
          Kernels
              .insert({F.In.Site->Kernel->getLocation(),
                       F.At->Within->Callee->getLocation()})
              .second &&
          isFirstAt(F.At->At))
        reportFault(F, Unit);
  }

  void warn(const AccessFault &F, Analysis &Unit, ArrayRef<FixItHint> Fix) {
    const std::string Buffer = quoted(*F.At->Memory);
    switch (F.Shown) {
    case AccessFault::Evidence::NeverTested:
      report(F.At->At, "kernel %0 writes %1 at the global thread index and "
                       "never tests that index")
          << F.In.Site->Kernel << Buffer;
      return;
    case AccessFault::Evidence::BeyondNeeded: {
      const auto Axes = roundedAxes(Unit.trace().Terms, *F.In.Site, *F.Setting);
      const RoundedAxis *R = llvm::find_if(Axes, [&](const RoundedAxis &Own) {
        return Own.Axis == F.UnguardedAxes.front();
      });
      report(F.At->At, "%0, although the grid is rounded up from only %1")
          << describeAccess(F, Buffer, Unit.AST) << counted(R->Items, "item")
          << Fix;
      return;
    }
    default:
      report(F.At->At, "%0, which has %1")
          << describeAccess(F, Buffer, Unit.AST)
          << describeCapacity(F, Unit.AST) << Fix;
    }
  }

  void reportFault(const AccessFault &F, Analysis &Unit) {
    const std::optional<GuardFix> Fix =
        guardFor(*F.In.Site, *F.At, F.UnguardedAxes, Unit);
    warn(F, Unit, Fix ? Fix->Edits : ArrayRef<FixItHint>());
    keepForPicture(Unit, "cuda-unguarded-thread-index", placeOf(F.At->At), F);
    dependOn(*F.In.Site);
    noteCalls(*F.At);
    if (F.Setting) {
      noteLaunch(*F.In.Site, F.Witness, F.Inputs);
      noteAllocation(*F.At->Memory, F.Witness);
    }
    noteExcuse(F.Level, F.In.Site);
    if (Fix)
      note(F.At->At, "keep the surplus threads out with 'if (%0) return;'")
          << Fix->Condition;
    else
      note(F.At->At, "compare the index with the size, in each dimension, and "
                     "let only the threads below it in");
  }

  llvm::DenseSet<std::pair<SourceLocation, SourceLocation>> Kernels;
};

} // namespace

CUDA_LINT_CHECK(UnguardedThreadIndexCheck)

} // namespace cudalint
