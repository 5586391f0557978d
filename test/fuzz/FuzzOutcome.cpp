//===- FuzzOutcome.cpp - Any bytes as a cached outcome --------------------===//

#include "Frontend/Run/OutcomeCodec.h"

using namespace cudalint;
using namespace llvm;

extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  if (const std::optional<UnitOutcome> First = decodeOutcome({Data, Size})) {
    const std::string Bytes = encodeOutcome(*First);
    const std::optional<UnitOutcome> Second = decodeOutcome(Bytes);
    if (!Second || encodeOutcome(*Second) != Bytes)
      report_fatal_error("an outcome changed on its way through the codec");
  }
  return 0;
}
