//===- FuzzReport.cpp - Any bytes as a shard's report ---------------------===//

#include "Report/Annotations.h"
#include "Report/Html.h"
#include "Report/Json.h"
#include "Report/Launches.h"
#include "Report/Merge.h"
#include "Report/Sarif.h"
#include "Report/Text.h"
#include "ScratchFile.h"

using namespace cudalint;
using namespace llvm;

extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  static const ScratchFile File;
  const std::string Text = withoutSlashes({Data, Size});
  auto Read = expectedToOptional(readJson(File.write(Text), File.folder()));
  if (!Read)
    return 0;
  Read = mergeReports({*Read, *Read});
  printText(nulls(), Read->Findings, {});
  printLaunches(nulls(), Read->Launches, File.folder());
  for (auto Write :
       {writeJson, writeHtml, writeSarif, writeGithub, writeGitlab})
    Write(nulls(), *Read, File.folder());
  std::ignore = missingShards(*Read);
  return 0;
}
