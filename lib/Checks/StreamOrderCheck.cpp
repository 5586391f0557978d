//===- StreamOrderCheck.cpp - Work on memory that nothing orders ----------===//

#include "Checks/Base/TraceCheck.h"
#include "Checks/Wording/MemoryWording.h"
#include "Faults/Bounds/AccessFaults.h"
#include "Faults/Streams/StreamRaces.h"

using namespace clang;

namespace cudalint {

static std::string describeStream(const StreamId &Stream) {
  switch (Stream.Kind) {
  case StreamId::Sort::Host:
    return "";
  case StreamId::Sort::Legacy:
    return " in the default stream";
  case StreamId::Sort::PerThread:
    return " in the per-thread default stream";
  default:
    return Stream.Handle && !Stream.Handle->Name.empty()
               ? " in stream '" + Stream.Handle->Name.str() + "'"
               : " in a stream";
  }
}

static std::string describeParty(const StreamRace::Party &P) {
  return P.Releases    ? "'" + P.Releases->Name.str() + "'"
         : P.Allocates ? "the allocator"
                       : describeUser(P.Use);
}

namespace {

class StreamOrderCheck : public TraceCheck {
public:
  using TraceCheck::TraceCheck;

private:
  void checkUnit(Analysis &Unit) override {
    for (const StreamRace &Race : findStreamRaces(Unit.queries()))
      if (wants(Race.Where.Level) && !spills(Unit.queries(), Race) &&
          isFirstAt(Race.Later.Use.By->At))
        reportRace(Race);
  }

  /// A kernel that passes the end of the last slice spills out of each.
  bool spills(Queries &Ask, const StreamRace &Race) const {
    if (Race.Later.Stream.is(StreamId::Sort::Host) ||
        !Race.Where.Byte.value_or(0))
      return false;
    return llvm::any_of(
        Ask.shared<AccessFaults>().all(), [&](const AccessFault &Fault) {
          auto IsAtFault = [&](const MemoryUse &Use) {
            return Use.Site && Use.Site->Kernel == Fault.In.Site->Kernel &&
                   Use.Memory == Fault.At->Memory;
          };
          return wants(Fault.Level) &&
                 isEnabled(Fault.isUnguarded() ? "cuda-unguarded-thread-index"
                                               : "cuda-out-of-bounds") &&
                 (IsAtFault(Race.Earlier.Use) || IsAtFault(Race.Later.Use));
        });
  }

  void reportRace(const StreamRace &Race) {
    const MemoryUse &Earlier = Race.Earlier.Use, &Later = Race.Later.Use;
    const std::string Stream = describeStream(Race.Later.Stream),
                      Other = describeStream(Race.Earlier.Stream);
    report(Later.By->At, "%0 %1 %2%3 while %4 may still be %5 it%6")
        << describeParty(Race.Later) + Stream
        << (Race.Later.Releases ? "frees" : Later.verb())
        << (Race.Where.Byte.value_or(0)
                ? "byte " + toString(*Race.Where.Byte) + " of "
                : "")
        << quoted(*Later.Memory)
        << describeParty(Race.Earlier) +
               (Other == Stream ? " in another stream" : Other)
        << (Race.Earlier.Allocates ? "providing"
            : Earlier.writes()     ? "writing"
                                   : "reading")
        << when(Race.Where.Inputs, Race.Where.Witness);
    noteUse(Later);
    note(Earlier.By->At, "that work is queued here");
    noteUse(Earlier);
    if (Earlier.Transfer && !Earlier.Transfer->Stream)
      note(Earlier.By->At,
           "this call can return before the device has finished it");
    if (Race.Later.Releases && !Race.Later.Releases->Stream)
      note(Later.By->At,
           "'cudaFree' does not wait for work on memory from a pool");
    if (Race.AwaitsOtherDevice)
      note(Earlier.By->At, "it runs on GPU %0, and 'cudaDeviceSynchronize' "
                           "waits only for the current GPU")
          << toString(Race.Earlier.Stream.Device);
    noteAllocation(*Later.Memory, Race.Where.Witness);
    noteExcuse(Race.Where.Level);
    if (Race.Later.Stream.is(StreamId::Sort::Host))
      note(Later.By->At, "first wait for that work with "
                         "'cudaStreamSynchronize' or 'cudaEventSynchronize'");
    else
      note(Later.By->At, "use one stream, or call 'cudaEventRecord' after that "
                         "work and 'cudaStreamWaitEvent' before this");
  }

  void noteUse(const MemoryUse &Use) {
    noteCalls(*Use.By);
    if (Use.Site)
      note(Use.Touch->At, "the kernel %0 it here") << Use.verb();
  }
};

} // namespace

CUDA_LINT_CHECK(StreamOrderCheck)

} // namespace cudalint
