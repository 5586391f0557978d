//===- OutOfBoundsCheck.cpp - A kernel leaves its buffer ------------------===//

#include "Checks/Base/TraceCheck.h"
#include "Checks/FixIts/ByteSizeFix.h"
#include "Checks/Summary/Pictures.h"
#include "Checks/Wording/AccessWording.h"
#include "Checks/Wording/WitnessWording.h"
#include "Faults/Bounds/Assertions.h"

using namespace clang;

namespace cudalint {

namespace {

class OutOfBoundsCheck : public TraceCheck {
public:
  using TraceCheck::TraceCheck;

private:
  bool isAbsorbed(const AccessFault &F) const {
    return (F.isUnguarded() && (F.Shown != AccessFault::Evidence::PastEnd ||
                                isEnabled("cuda-unguarded-thread-index"))) ||
           (F.Overflows && isEnabled("cuda-index-overflow")) ||
           (F.NeedsSurplusThread && isEnabled("cuda-unguarded-thread-index"));
  }

  void checkUnit(Analysis &Unit) override {
    for (const AccessFault &F : Unit.queries().shared<AccessFaults>().all())
      if (wants(F.Level) && !isAbsorbed(F) && isFirstAt(F.At->At)) {
        reportFault(F, Unit);
        if (!F.IsFromData)
          keepForPicture(Unit, "cuda-out-of-bounds", placeOf(F.At->At), F);
      }
    for (const AssertionFault &F : findFailedAssertions(Unit.queries()))
      if (wants(F.Level) && isFirstAt(F.At->At)) {
        report(F.At->At, "%0 fails this assertion, which stops the kernel")
            << describeThread(*F.Site->Run, F.Witness);
        noteCalls(*F.At);
        noteLaunch(*F.Site, F.Witness, F.Inputs);
        noteExcuse(F.Level, F.Site);
        note(F.At->At,
             "change the launch, or keep such threads out with a guard");
      }
  }

  void reportFault(const AccessFault &F, Analysis &Unit) {
    const ASTContext &AST = Unit.AST;
    const Region &Memory = *F.At->Memory;
    const Launch &L = *F.In.Site;
    report(F.At->At, "%0, which has %1")
        << describeAccess(F, quoted(Memory), AST) << describeCapacity(F, AST)
        << (F.TooSmallBy == F.At->Bytes ? byteSizeFix(L, *F.At, Unit) : Fix());
    noteCalls(*F.At);
    if (F.Source)
      note(F.At->At, "what it loads from %0 leads there") << quoted(*F.Source);
    noteLaunch(L, F.Witness, F.Inputs);
    const Wide Bytes = F.Witness.range(Memory.Size).Lo;
    if (Memory.DynamicShared)
      note(L.At, "the launch gives it %0 of dynamic shared memory")
          << counted(Bytes, "byte");
    else
      noteAllocation(Memory, F.Witness);
    noteExcuse(F.Level, &L);
    if (F.TooSmallBy)
      note(F.At->At, "the kernel needs %0; give the size in bytes, with the "
                     "size of the right type")
          << counted(Bytes * F.TooSmallBy, "byte");
    else if (F.Shown == AccessFault::Evidence::BeforeStart)
      note(F.At->At, "keep the index from going below zero");
    else
      note(F.At->At, "keep the index below the size, or make %0 larger")
          << quoted(Memory);
  }
};

} // namespace

CUDA_LINT_CHECK(OutOfBoundsCheck)

} // namespace cudalint
