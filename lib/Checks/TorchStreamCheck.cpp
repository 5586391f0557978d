//===- TorchStreamCheck.cpp - cuda-torch-stream ---------------------------===//

#include "Checks/Base/TorchCheck.h"
#include "Checks/FixIts/TorchFixes.h"

using namespace clang;

namespace cudalint {

namespace {

class TorchStreamCheck : public TorchCheck {
public:
  using TorchCheck::TorchCheck;

  /// The command reads the option before the parse; here it only becomes known.
  void storeOptions(tidy::ClangTidyOptions::OptionMap &Stored) override {
    TorchCheck::storeOptions(Stored);
    Options.store(Stored, "TorchPath",
                  Options.getLocalOrGlobal("TorchPath", ""));
  }

private:
  void checkUnit(Analysis &Unit) override {
    for (const TensorFault &F : findWrongStreams(Unit.queries())) {
      const Event &First = *F.Work.front();
      if (!wants(F.Level) || !isFirstAt(First.At))
        continue;
      report(First.At,
             "%0 works on tensors outside of PyTorch's current stream, so this "
             "is not ordered with the operators around it")
          << F.Entry->Function << currentStreamFix(F, Unit);
      noteCalls(First);
      noteWork(F, "this work is outside of it too", First.At);
      noteExcuse(F.Level);
      note(First.At,
           "%select{use the asynchronous form of the call, and |}0pass "
           "'c10::cuda::getCurrentCUDAStream()' as the stream")
          << !(F.Entry->at<Copy>(First.Order) &&
               !F.Entry->at<Copy>(First.Order)->Stream);
    }
  }
};

} // namespace

CUDA_LINT_CHECK(TorchStreamCheck)

} // namespace cudalint
