//===- GraphCaptureCheck.cpp - cuda-graph-capture -------------------------===//

#include "Checks/Base/TraceCheck.h"
#include "Faults/Streams/CaptureFaults.h"

using namespace clang;

namespace cudalint {

namespace {

class GraphCaptureCheck : public TraceCheck {
public:
  using TraceCheck::TraceCheck;

private:
  void checkUnit(Analysis &Unit) override {
    for (const CaptureFault &F : findCaptureFaults(Unit.queries()))
      if (wants(F.Level) && isFirstAt(F.At->At))
        reportFault(F);
  }

  /// What goes wrong, and what to do about it.
  static std::pair<StringRef, StringRef> wordsFor(Capture::Sort Does) {
    switch (Does) {
    case Capture::Sort::OfLegacyStream:
      return {
          "fails, since the legacy default stream cannot be captured",
          "capture a stream from 'cudaStreamCreate', or 'cudaStreamPerThread'"};
    case Capture::Sort::Waits:
      return {"waits for work that is being captured, which ends the capture "
              "with an error",
              "wait after 'cudaGraphLaunch' instead"};
    case Capture::Sort::UsesLegacyStream:
      return {"uses the legacy default stream while a stream that blocks it is "
              "being captured",
              "put the work into the captured stream, or do it before the "
              "capture begins"};
    case Capture::Sort::CrossesCapture:
      return {
          "makes a captured stream wait for an event from outside the capture",
          "wait before the capture begins, or pass 'cudaEventWaitExternal'"};
    case Capture::Sort::Unsafe:
      return {"is not allowed while a stream is being captured in this mode",
              "make the call before the capture begins, or after it ends"};
    default:
      return {"fails, since a forked stream has not been joined",
              "record an event after that work, and make the first stream wait "
              "for it"};
    }
  }

  void reportFault(const CaptureFault &F) {
    const auto [Problem, Advice] = wordsFor(F.At->Does);
    report(F.At->At, "%0 %1")
        << (F.At->Name.empty() ? "the launch" : "'" + F.At->Name.str() + "'")
        << Problem;
    noteCalls(*F.At);
    if (F.Unjoined)
      note(F.Unjoined->At, "nothing waits for this work");
    if (F.Begin != F.At)
      note(F.Begin->At, "the capture begins here");
    noteExcuse(F.Level);
    note(F.At->At, "%0") << Advice;
  }
};

} // namespace

CUDA_LINT_CHECK(GraphCaptureCheck)

} // namespace cudalint
