//===- SyncScopeCheck.cpp - cuda-sync-scope -------------------------------===//

#include "Checks/Base/TraceCheck.h"
#include "Checks/FixIts/EditPoints.h"
#include "Checks/FixIts/RenameFix.h"
#include "Checks/Wording/WitnessWording.h"
#include "Faults/Races/Scopes.h"

using namespace clang;

namespace cudalint {

namespace {

class SyncScopeCheck : public TraceCheck {
public:
  using TraceCheck::TraceCheck;

private:
  void checkUnit(Analysis &Unit) override {
    for (const ScopeFault &F : findScopeFaults(Unit.queries())) {
      if (!wants(F.Level) || !isFirstAt(F.At->At))
        continue;
      if (F.Kind == ScopeFault::Sort::Atomic)
        reportAtomic(F, Unit);
      else if (F.Kind == ScopeFault::Sort::Fence)
        reportFence(F, Unit);
      else
        reportMask(F);
    }
  }

  /// Takes `_block` from the name in the call that E is, or is an argument of.
  /// A wider scope is never wrong.
  static FixItHint widen(const Event &E, Analysis &Unit) {
    FixItHint Edit;
    if (Unit.offersFixes() && E.Within)
      forEachStatement(E.Within->Callee->getBody(), [&](const Stmt *S) {
        const auto *Call = dyn_cast<CallExpr>(S);
        StringRef Name = Call ? nameOf(Call->getDirectCallee()) : "";
        if (Name.consume_back("_block") &&
            S->getSourceRange().fullyContains(E.At->getSourceRange()))
          if (const CharSourceRange Old =
                  fileRangeOf(Call->getCallee(), Unit.AST);
              Old.isValid() && textOf(Old, Unit.AST) == (Name + "_block").str())
            Edit = renameFix(Old, Name, Unit);
        return true;
      });
    return Edit;
  }

  void conclude(const ScopeFault &F, StringRef Advice) {
    noteLaunch(*F.Site, F.Threads.First, F.Inputs);
    noteExcuse(F.Level);
    note(F.At->At, "%0") << Advice;
  }

  void reportMask(const ScopeFault &F) {
    const bool IsOwn = F.Kind == ScopeFault::Sort::OwnLane;
    report(F.At->At, "%0 %select{takes its value from|calls this as}1 lane %2, "
                     "which the mask leaves out")
        << describeThread(*F.Site->Run, F.Threads.First) << IsOwn
        << toString(F.Lane);
    noteCalls(*F.At);
    if (F.Use)
      note(F.Use->At, "the undefined result is used here");
    conclude(F, IsOwn
                    ? "name every lane that makes the call in the mask"
                    : "let the other lanes take part with a neutral value, or "
                      "drop the result where the source is not in the mask");
  }

  void reportAtomic(const ScopeFault &F, Analysis &Unit) {
    const KernelRun &Run = *F.Site->Run;
    report(F.At->At, "this operation is atomic only within a block, but %0 and "
                     "%1 both update %2 with it")
        << describeThread(Run, F.Threads.First)
        << describeThread(Run, F.Threads.Second)
        << quoted(*static_cast<const Access *>(F.At)->Memory)
        << widen(*F.At, Unit);
    noteCalls(*F.At);
    conclude(F, "use the form for the whole device");
  }

  void reportFence(const ScopeFault &F, Analysis &Unit) {
    const KernelRun &Run = *F.Site->Run;
    report(F.At->At,
           "%0 may see this update before %1, which %2 has written%select{ "
           "with no fence| with only a fence for its block}3 between")
        << describeThread(Run, F.Threads.Second)
        << describeElement(*F.Data, F.Threads.First)
        << describeThread(Run, F.Threads.First) << (F.Narrow != nullptr)
        << (F.Narrow ? widen(*F.Narrow, Unit) : FixItHint());
    noteCalls(*F.At);
    note(F.Data->At, "the write is here");
    note(F.Use->At, "the other block reads it here");
    conclude(F, "call '__threadfence()' between the write and this update");
  }
};

} // namespace

CUDA_LINT_CHECK(SyncScopeCheck)

} // namespace cudalint
