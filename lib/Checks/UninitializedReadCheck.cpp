//===- UninitializedReadCheck.cpp - cuda-uninitialized-read ---------------===//

#include "Checks/Base/TraceCheck.h"
#include "Checks/Source/SizeSpelling.h"
#include "Checks/Wording/WitnessWording.h"
#include "Faults/Coverage/MissedElements.h"
#include "Faults/Data/UnwrittenReads.h"
#include "Faults/Memory/CopyDirections.h"
#include "Faults/Races/Divergence.h"
#include "Faults/Races/Races.h"

using namespace clang;

namespace cudalint {

namespace {

class UninitializedReadCheck : public TraceCheck {
public:
  using TraceCheck::TraceCheck;

private:
  void checkUnit(Analysis &Unit) override {
    for (const UnwrittenRead &F : findUnwrittenReads(Unit.queries()))
      if (wants(F.Level) && !isAbsorbed(F, Unit) && isFirstAt(F.At->At))
        reportRead(F);
  }

  /// Whether another check says why the write is missing.
  bool isAbsorbed(const UnwrittenRead &F, Analysis &Unit) const {
    Queries &Ask = Unit.queries();
    if (F.Fresh->In == Space::Shared)
      return (
          isEnabled("cuda-divergent-barrier") &&
          llvm::any_of(Ask.shared<Divergences>().All, [&](const Divergence &D) {
            return wants(D.Level) && D.Unwritten &&
                   D.Unwritten->Memory->Where == F.Fresh->Where;
          }));
    if (isEnabled("cuda-incomplete-grid") &&
        llvm::any_of(Ask.shared<GridGaps>().all(), [&](const GridGap &Gap) {
          return wants(Gap.Level) && Gap.Like->Memory == F.Fresh;
        }))
      return true;
    SizeReader Sizes(Unit.Code, Ask.Record, Unit.AST);
    for (const EntryPoint &Entry : Ask.Record.Entries)
      for (const Copy *C : Entry.all<Copy>()) {
        const bool IsInto =
            Ask.Record.regionOf(C->To.Pointer, C->When) == F.Fresh;
        if (IsInto && isEnabled("cuda-memcpy-size") &&
            findUnitFault(Ask, *C, Sizes.read(*C)))
          return true;
        if (C->From.Pointer &&
            Ask.Record.regionOf(C->From.Pointer, C->When) == F.Fresh &&
            isEnabled("cuda-memcpy-direction") && findDirectionFault(Ask, *C))
          return true;
      }
    return false;
  }

  void reportRead(const UnwrittenRead &F) {
    const std::string Reader = F.InKernel
                                   ? describeThread(*F.Site->Run, F.Witness)
                               : F.Library ? "'" + F.Library->Name.str() + "'"
                               : F.IsReturned ? "the caller"
                                              : "the host";
    const std::string Part =
        F.Offset ? (F.ElementBytes > 1 ? "element " : "byte ") +
                       toString(*F.Offset / F.ElementBytes) + " of "
                 : "";
    // What is handed over has no place of its own but its function.
    const Stmt *Place = F.IsReturned && F.Site ? F.Site->At : F.At->At;
    report(Place, "%0 %1 %2%3, which nothing has written%4")
        << Reader
        << (F.IsReturned                         ? "gets"
            : F.InKernel && F.InKernel->writes() ? "updates"
                                                 : "reads")
        << Part << quoted(*F.Memory)
        << (F.Fresh == F.Memory
                ? ""
                : " in " + quoted(*F.Fresh) + " before the copy");
    noteCalls(*F.At);
    if (F.Use && F.Use->At != F.At->At)
      note(F.Use->At, "the value is used here");
    if (F.Site)
      noteLaunch(*F.Site, F.Witness, F.Inputs);
    if (!F.Fresh->DynamicShared)
      noteAllocation(*F.Fresh, F.Witness);
    noteExcuse(F.Level);
    note(Place, F.Fresh->In == Space::Shared
                    ? "write each element of %0 that is read, with a neutral "
                      "value where a thread has none"
                    : "write all of %0 that is used, or clear it with "
                      "'cudaMemset' first")
        << quoted(*F.Fresh);
  }
};

} // namespace

CUDA_LINT_CHECK(UninitializedReadCheck)

} // namespace cudalint
