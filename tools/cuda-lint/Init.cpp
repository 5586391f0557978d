//===- Init.cpp - The subcommand 'init' -----------------------------------===//

#include "Init.h"
#include "Console.h"
#include "Setup/Setup.h"
#include "Support/FileNames.h"
#include "Support/Paths.h"
#include "Support/ReplaceFile.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace cudalint {

static Expected<SetupRequest> requestOf(const CommandLine &Call) {
  const std::vector<std::string> &Paths = Call.Inputs.Paths;
  if (Paths.size() > 1 || Call.Inputs.Flags)
    return createStringError("init takes at most the project's folder");
  SetupRequest Asked{fullPath(Paths.empty() ? "." : Paths.front()),
                     Call.Inputs.BuildPath,
                     {},
                     Call.Inputs.Cuda};
  const auto &Options = Call.Analysis.Given.Options.CheckOptions;
  if (auto Named = Options.find("GpuArch"); Named != Options.end())
    Asked.Targets = Named->second.Value;
  Asked.TorchPath = torchPathIn(Call.Analysis.Given.Options);
  return Asked;
}

static Error write(const SetupChange &Change) {
  if (std::error_code Failure =
          sys::fs::create_directories(folderOf(Change.Path)))
    return createFileError(folderOf(Change.Path), Failure);
  if (Error Failure = replaceFile(Change.Path, Change.Text))
    return Failure;
  outs() << (Change.IsNew ? "created " : "changed ")
         << relativePath(Change.Path, workingDirectory()) << '\n';
  for (const std::string &Reason : Change.Reasons)
    outs() << "  " << Reason << '\n';
  return Error::success();
}

Expected<ExitStatus> initProject(const CommandLine &Call) {
  Expected<SetupRequest> Asked = requestOf(Call);
  if (!Asked)
    return Asked.takeError();
  Expected<Setup> Planned = planSetup(*Asked);
  if (!Planned)
    return Planned.takeError();
  for (const std::string &Note : Planned->Notes)
    sayNote(Note);
  for (const SetupChange &Change : Planned->Changes)
    if (Error Failure = write(Change))
      return Failure;
  if (Planned->Changes.empty())
    outs() << "nothing to change\n";
  return Clean;
}

} // namespace cudalint
