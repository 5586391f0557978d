//===- TorchDeviceGuardCheck.cpp - cuda-torch-device-guard ----------------===//

#include "Checks/Base/TorchCheck.h"
#include "Checks/FixIts/TorchFixes.h"

using namespace clang;

namespace cudalint {

namespace {

class TorchDeviceGuardCheck : public TorchCheck {
public:
  using TorchCheck::TorchCheck;

private:
  void checkUnit(Analysis &Unit) override {
    for (const TensorFault &F : findMissingGuards(Unit.queries())) {
      const FunctionDecl *Function = F.Entry->Function;
      if (!wants(F.Level) || !isFirstAt(Function->getLocation()))
        continue;
      report(Function->getLocation(),
             "%0 launches on the memory of '%1' without making its device the "
             "current one")
          << Function << F.OnDevice->Name << deviceGuardFix(F, Unit);
      noteWork(F, "this runs on whichever GPU is current");
      noteCalls(*F.Work.front());
      noteExcuse(F.Level);
      note(Function->getLocation(), "keep a 'c10::cuda::CUDAGuard' for "
                                    "'%0.device()' alive over the launches")
          << F.OnDevice->Name;
    }
  }
};

} // namespace

CUDA_LINT_CHECK(TorchDeviceGuardCheck)

} // namespace cudalint
