//===- FuzzBaseline.cpp - Any bytes as a baseline -------------------------===//

#include "Report/Baseline.h"
#include "ScratchFile.h"

using namespace cudalint;
using namespace llvm;

extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  static const ScratchFile File;
  Expected<Baseline> Read =
      Baseline::read(File.write({Data, Size}), File.folder());
  if (!Read) {
    if (!StringRef(toString(Read.takeError())).contains("input"))
      report_fatal_error("the error does not name the file");
    return 0;
  }
  std::vector<Finding> Findings(1);
  Findings[0].Check = "cuda-launch-limits";
  Findings[0].Message.Where.File = File.folder().str() + "/a.cu";
  const unsigned Accepted = Read->filter(Findings);
  if (Accepted + Findings.size() != 1)
    report_fatal_error("a finding was lost");
  return 0;
}
