//===- MisalignedAccessCheck.cpp - cuda-misaligned-access -----------------===//

#include "Checks/Base/TraceCheck.h"
#include "Checks/Wording/WitnessWording.h"
#include "Faults/Bounds/Alignment.h"

using namespace clang;

namespace cudalint {

namespace {

class MisalignedAccessCheck : public TraceCheck {
public:
  using TraceCheck::TraceCheck;

private:
  void checkUnit(Analysis &Unit) override {
    for (const Misalignment &F : Unit.queries().shared<Misalignments>().All)
      if (wants(F.Level) && isFirstAt(F.At->At))
        reportFault(F);
  }

  void reportFault(const Misalignment &F) {
    const Access &A = *F.At;
    const std::optional<Wide> Offset = F.Witness.value(A.Offset);
    const int64_t Alignment = alignmentOf(A);
    report(
        A.At,
        "%0 %select{reads|writes}1 %2 at %3 of %4, which is no multiple of %5")
        << describeThread(*F.Site->Run, F.Witness) << A.writes()
        << counted(A.Bytes, "byte")
        << (Offset ? "offset " + toString(*Offset)
                   : "an offset " + toString(F.Excess) + " past a boundary")
        << quoted(*A.Memory) << toString(Alignment);
    noteCalls(A);
    noteLaunch(*F.Site, F.Witness, F.Inputs);
    if (!A.Memory->DynamicShared)
      noteAllocation(*A.Memory, F.Witness);
    noteExcuse(F.Level);
    note(
        A.At,
        "round the offset up to a multiple of %0 bytes, or use a narrower type")
        << toString(Alignment);
  }
};

} // namespace

CUDA_LINT_CHECK(MisalignedAccessCheck)

} // namespace cudalint
