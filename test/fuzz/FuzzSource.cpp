//===- FuzzSource.cpp - Any bytes as a source to rewrite ------------------===//

#include "Frontend/Dialect/ErrorRecovery.h"
#include "Frontend/Dialect/InlineAssembly.h"
#include "Frontend/Dialect/LaunchBrackets.h"
#include "Frontend/Dialect/RemovedFields.h"

using namespace cudalint;
using namespace llvm;

static constexpr StringLiteral Errors[] = {
    "initialization is not supported for __shared__ variables",
    "variable-sized object may not be initialized",
    "restrict requires a pointer", "expected ')'",
    "ordered comparison between pointer and zero"};

/// Findings and fixes of the rewritten source must hold for the real one.
static void expectSameShape(StringRef Before, StringRef After) {
  if (Before.size() != After.size() || Before.count('\n') != After.count('\n'))
    report_fatal_error("a rewrite has moved the source");
}

extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  const std::string Source(Data, Size);
  expectSameShape(Source, joinLaunchBrackets(Source).value_or(Source));
  expectSameShape(Source, blankRegisterSigns(Source).value_or(Source));
  std::ignore = restoreRemovedFields(Source);
  for (const StringRef Error : Errors) {
    std::string Cured = Source;
    repairSource(Cured, Size / 2, Error);
    expectSameShape(Source, Cured);
  }
  return 0;
}
