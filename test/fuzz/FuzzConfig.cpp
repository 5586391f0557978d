//===- FuzzConfig.cpp - Any bytes as a file that init adds to -------------===//

#include "Checks/Base/Module.h"
#include "Setup/ConfigFiles.h"

using namespace cudalint;
using namespace llvm;

static bool keepsEveryByte(StringRef Before, StringRef After) {
  for (const char Byte : After)
    Before.consume_front(StringRef(&Byte, 1));
  return Before.empty();
}

extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  linkChecks();
  const std::string Text(Data, Size);
  ProjectFacts Project;
  Project.Build = "out";
  Project.Targets = "sm_80";
  Project.CheckingMacro = "CHECK";
  Project.RemovedWords = {"-rdc=true"};
  for (const ConfigFile &Config : configFiles()) {
    auto File = expectedToOptional(YamlText::parse(Text, "input"));
    if (!File || errorToBool(Config.complete(*File, Project).takeError()))
      continue;
    // Only what an earlier run has marked may be replaced.
    if (!StringRef(Text).contains("# found by") &&
        !keepsEveryByte(Text, File->text()))
      report_fatal_error("text was lost");
  }
  return 0;
}
