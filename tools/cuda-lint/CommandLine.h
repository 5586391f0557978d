//===- CommandLine.h - The options of cuda-lint ---------------------------===//

#ifndef CUDALINT_COMMANDLINE_H
#define CUDALINT_COMMANDLINE_H

#include "Frontend/Parse/AnalyzeUnit.h"
#include "Frontend/Project/Plan.h"
#include "Frontend/Run/Workers.h"
#include "Output.h"

namespace cudalint {

struct CommandLine {
  enum class Action {
    Lint,
    Init,
    ListChecks,
    PluginPath,
    PrintCommands,
    Explain,
    Merge
  };

  Action ToDo = Action::Lint;
  Request Inputs;
  std::optional<Shard> Part;
  AnalysisSettings Analysis;
  WorkerLimits Limits;
  OutputSettings Output;
  std::string CheckToExplain;
  bool Quiet = false;
};

/// Ends the program after --help and --version.
llvm::Expected<CommandLine>
parseCommandLine(llvm::ArrayRef<const char *> Words);

} // namespace cudalint

#endif // CUDALINT_COMMANDLINE_H
