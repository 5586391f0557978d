//===- TorchContiguousCheck.cpp - cuda-torch-contiguous -------------------===//

#include "Checks/Base/TorchCheck.h"
#include "Checks/FixIts/TorchFixes.h"

using namespace clang;

namespace cudalint {

namespace {

class TorchContiguousCheck : public TorchCheck {
public:
  using TorchCheck::TorchCheck;

private:
  void checkUnit(Analysis &Unit) override {
    for (const TensorFault &F : findLayoutFaults(Unit.queries()))
      if (const Stmt *Place =
              F.Stride ? F.Stride->At : F.Pointers.front().first->At;
          wants(F.Level) && isFirstAt(Place))
        F.Stride ? reportStride(F) : reportLayout(F, Unit);
  }

  void reportStride(const TensorFault &F) {
    report(
        F.Stride->At,
        "this stride may be anything when %0 is 1, even in a contiguous tensor")
        << toString(F.Stride->Size);
    noteWork(F, "the kernel still steps by it then");
    noteCalls(*F.Work.front());
    noteExcuse(F.Level);
    note(F.Stride->At, "compute the step from the sizes");
  }

  void reportLayout(const TensorFault &F, Analysis &Unit) {
    const auto [First, Given] = F.Pointers.front();
    report(First->At,
           "%0 %plural{1:is|:are}1 indexed as contiguous, %select{but "
           "%plural{1:it is|:they are}1 not|which nothing checks or forces}2")
        << namesOf(F) << unsigned(F.Pointers.size()) << (Given != nullptr)
        << contiguityFix(F, Unit);
    for (const auto &[Pointer, From] : F.Pointers)
      if (Pointer->Made && From)
        note(Pointer->Made, "this takes over the layout of '%0'") << From->Name;
      else if (Pointer->Made)
        note(Pointer->Made, "this view has other strides");
    noteWork(F, "the memory is used here");
    noteCalls(*F.Work.front());
    noteExcuse(F.Level);
    note(First->At, "check 'is_contiguous()', call 'contiguous()' on an input, "
                    "or index by the strides");
  }
};

} // namespace

CUDA_LINT_CHECK(TorchContiguousCheck)

} // namespace cudalint
