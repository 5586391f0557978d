//===- DivergentBarrierCheck.cpp - cuda-divergent-barrier -----------------===//

#include "Checks/Base/TraceCheck.h"
#include "Faults/Core/LoadedValues.h"
#include "Faults/Races/Divergence.h"

namespace cudalint {

namespace {

class DivergentBarrierCheck : public TraceCheck {
public:
  using TraceCheck::TraceCheck;

private:
  void checkUnit(Analysis &Unit) override {
    for (const Divergence &D : Unit.queries().shared<Divergences>().All)
      if (wants(D.Level) && isFirstAt(D.Exit ? D.Exit->At : D.Point->At))
        D.Exit ? reportEarlyReturn(D) : reportBypass(D);
  }
  void reportBypass(const Divergence &D);
  void reportEarlyReturn(const Divergence &D);
};

} // namespace

void DivergentBarrierCheck::reportBypass(const Divergence &D) {
  const KernelRun &Run = *D.Site->Run;
  const bool InWarp = D.Point->Among == Scope::Warp;
  report(D.Point->At, "%0 reaches this %select{barrier|warp operation}2, but "
                      "%1%select{|, which it waits for,}2 does not")
      << describeThread(Run, D.Threads.First)
      << describeThread(Run, D.Threads.Second) << InWarp;
  noteCalls(*D.Point);
  if (D.Branch)
    note(D.Branch->At, "the two threads part at this condition");
  noteLaunch(*D.Site, D.Threads.First, D.Inputs);
  noteExcuse(D.Level);
  note(D.Point->At,
       InWarp && D.Point->Mask
           ? "let all lanes come here, or name only those that do, with a mask "
             "from '__ballot_sync' before the branch"
           : "let all threads come here, and put only the work under the "
             "condition");
}

void DivergentBarrierCheck::reportEarlyReturn(const Divergence &D) {
  const KernelRun &Run = *D.Site->Run;
  const std::string Staying = describeThread(Run, D.Threads.First),
                    Leaving = describeThread(Run, D.Threads.Second);
  if (D.Unwritten) {
    report(
        D.Exit->At,
        "%0 returns before a barrier and never writes %1, which %2 then reads")
        << Leaving << describeElement(*D.Unwritten, D.Threads.First) << Staying;
    note(D.SkippedWrite->At, "this write is skipped");
    note(D.Point->At, "the barrier is here");
    note(D.Unwritten->At, "the read is here");
  } else {
    report(D.Exit->At, "%0 returns before a barrier that %1 reaches")
        << Leaving << Staying;
    note(D.Point->At, "the barrier is here");
  }
  noteLaunch(*D.Site, D.Threads.First, D.Inputs);
  noteExcuse(D.Level);
  note(D.Exit->At, "keep all threads until the last barrier, and guard their "
                   "loads and stores instead");
}

CUDA_LINT_CHECK(DivergentBarrierCheck)

} // namespace cudalint
