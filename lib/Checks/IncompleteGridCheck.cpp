//===- IncompleteGridCheck.cpp - cuda-incomplete-grid ---------------------===//

#include "Checks/Base/TraceCheck.h"
#include "Checks/FixIts/GridFix.h"
#include "Checks/Summary/Pictures.h"
#include "Checks/Wording/AccessWording.h"
#include "Faults/Coverage/MissedElements.h"

using namespace clang;

namespace cudalint {

namespace {

class IncompleteGridCheck : public TraceCheck {
public:
  using TraceCheck::TraceCheck;

private:
  void checkUnit(Analysis &Unit) override {
    for (const GridGap &Gap : Unit.queries().shared<GridGaps>().all())
      if (wants(Gap.Level))
        reportGap(Gap, Unit);
  }

  void reportGap(const GridGap &Gap, Analysis &Unit) {
    const Launch &L = *Gap.Site;
    const BinaryOperator *Division =
        Gap.Axis
            ? gridDivision(L, *Gap.Axis,
                           L.Within ? L.Within->Callee : Gap.Entry->Function)
            : nullptr;
    const Stmt *Place = Division ? Division : L.At;
    if (!isFirstAt(Place))
      return;
    const Access &A = *Gap.Like;
    report(Place, "no thread %select{reads|writes}0 element %1 of %2, "
                  "%select{since the grid rounds %4 / %5 down|although the "
                  "kernel guards by a size of %4}3")
        << A.writes() << toString(Gap.Offset / elementBytes(A, Unit.AST))
        << quoted(*A.Memory) << (Gap.Guard != nullptr) << toString(Gap.Size)
        << toString(Gap.Divisor)
        << (Division && Gap.RoundingUpMends
                ? roundUpFix(*Division, L, *Gap.Axis, Unit)
                : Fix());
    note(A.At, "this access stops short of it");
    noteCalls(A);
    noteLaunch(L, Gap.Witness, Gap.Inputs);
    noteCalls(L);
    noteExcuse(Gap.Level, &L);
    note(Place, "%select{give the grid a thread for each element, or let the "
                "kernel stride over them|round the number of blocks "
                "up|round the number of blocks up, and guard the index}0")
        << (!Gap.Axis   ? 0
            : Gap.Guard ? 1
                        : 2);
    keepForPicture(Unit, "cuda-incomplete-grid", placeOf(Place), Gap);
  }
};

} // namespace

CUDA_LINT_CHECK(IncompleteGridCheck)

} // namespace cudalint
