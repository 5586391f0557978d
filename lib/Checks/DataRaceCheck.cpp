//===- DataRaceCheck.cpp - cuda-data-race ---------------------------------===//

#include "Checks/Base/TraceCheck.h"
#include "Faults/Core/LoadedValues.h"
#include "Faults/Races/Pigeonhole.h"
#include "Faults/Races/Races.h"

namespace cudalint {

namespace {

class DataRaceCheck : public TraceCheck {
public:
  using TraceCheck::TraceCheck;

private:
  void checkUnit(Analysis &Unit) override;
  void reportRace(const Trace &Record, const Race &R);
  void reportCrowding(const CrowdedUpdate &U);
};

} // namespace

void DataRaceCheck::checkUnit(Analysis &Unit) {
  for (const Race &R : Unit.queries().shared<Races>().of(
           {Strict, isEnabled("cuda-unguarded-thread-index")}))
    if (wants(R.Level))
      reportRace(Unit.trace(), R);
  for (const CrowdedUpdate &U : findCrowdedUpdates(Unit.queries()))
    if (isFirstAt(U.Write->At))
      reportCrowding(U);
}

static llvm::StringRef verbFor(const Access &A) {
  return A.How == Mode::Read    ? "reads"
         : A.How == Mode::Write ? "writes"
                                : "atomically updates";
}

static llvm::StringRef adviceFor(const Trace &Record, const Race &R,
                                 const Access &Write) {
  const bool OneStatement =
      R.Early->Offset == R.Late->Offset && R.Early->How != Mode::Atomic &&
      R.Late->How != Mode::Atomic && R.Early->At == R.Late->At &&
      R.Early->When == R.Late->When;
  if (OneStatement && isUpdate(Record, Write))
    return "use an atomic operation such as 'atomicAdd', or a reduction";
  if (R.Early == R.Late)
    return "give each thread an element of its own, or let only one thread "
           "store";
  if (R.Distance == Apart::Blocks)
    return "'__syncthreads' does not order blocks: split the work into two "
           "launches, or write to another buffer";
  return R.Distance == Apart::Lanes
             ? "lanes of a warp need not run in step: put '__syncwarp()' "
               "between the two accesses"
             : "put a '__syncthreads()' that all threads reach between the two "
               "accesses";
}

void DataRaceCheck::reportRace(const Trace &Record, const Race &R) {
  // The finding sits on a plain store where there is one, the later of two.
  const bool OnLate = R.Late->How == Mode::Write || R.Early->How == Mode::Read;
  const Access &Write = OnLate ? *R.Late : *R.Early,
               &Other = OnLate ? *R.Early : *R.Late;
  const Valuation &Writer = OnLate ? R.Threads.Second : R.Threads.First,
                  &Rival = OnLate ? R.Threads.First : R.Threads.Second;
  if (!isFirstAt(Write.At))
    return;
  const KernelRun &Run = *R.Site->Run;
  const bool WriterPicks = Write.Offset->has(mark::Opaque),
             RivalPicks = Other.Offset->has(mark::Opaque);
  report(Write.At, "%0 %1 %2 while %3 %4 it")
      << describeThread(Run, Writer) << verbFor(Write)
      << (WriterPicks ? describeElement(Other, Rival)
                      : describeElement(Write, Writer))
      << describeThread(Run, Rival) << verbFor(Other);
  if (WriterPicks || RivalPicks)
    note((WriterPicks ? Write : Other).At,
         "loaded data picks this element; any other has the same race");
  noteCalls(Write);
  if (Other.At != Write.At || placeKey(Other) != placeKey(Write)) {
    note(Other.At, "%0 %1 it here, %select{later|earlier}2 in the kernel's run")
        << describeThread(Run, Rival) << verbFor(Other) << OnLate;
    if (Other.Within != Write.Within)
      noteCalls(Other);
  }
  noteLaunch(*R.Site, Writer, R.Inputs);
  noteExcuse(R.Level);
  note(R.Late->At, "%0") << adviceFor(Record, R, Write);
}

void DataRaceCheck::reportCrowding(const CrowdedUpdate &U) {
  report(U.Write->At, "%0 threads update %1 of %2 at loaded indices, so some "
                      "update the same one")
      << toString(U.Threads) << counted(U.Elements, "element")
      << quoted(*U.Write->Memory);
  noteCalls(*U.Write);
  noteLaunch(*U.Site, U.FixedInputs,
             liveInputs(U.Site->Size.Grid, U.FixedInputs));
  note(U.Write->At, "use an atomic operation such as 'atomicAdd'");
}

CUDA_LINT_CHECK(DataRaceCheck)

} // namespace cudalint
