//===- Commands.cpp - Compile commands on their way through clangd --------===//

#include "Commands.h"
#include "Frontend/Flags/ParseCommand.h"
#include "Frontend/Project/CompilationDatabase.h"
#include "Frontend/Project/Configuration.h"
#include "Frontend/Project/Extension.h"
#include "Support/FileNames.h"
#include "clang/Tooling/CompilationDatabase.h"
#include "llvm/Support/JSON.h"

using namespace llvm;
using clang::tooling::CompileCommand;

namespace cudalint {

static std::vector<std::string> clangCommand(const BuildFlags &Flags,
                                             StringRef File) {
  std::vector<std::string> Words = {"clang++", "-xcuda"};
  append_range(Words, Flags.Arguments);
  for (const std::string &Target : Flags.Targets)
    Words.push_back("--offload-arch=" + Target);
  if (!Flags.ToolkitRoot.empty())
    Words.push_back("--cuda-path=" + Flags.ToolkitRoot);
  Words.push_back(File.str());
  return Words;
}

static void translate(CompileCommand &Command) {
  std::string File = fullPath(Command.Filename, Command.Directory);
  auto Flags = readCommand(Command.CommandLine, File, Command.Directory);
  if (!Flags)
    // One write, since other threads log too.
    errs() << "cuda-clangd: the command for '" + File +
                  "': " + toString(Flags.takeError()) + "\n";
  else if (Flags->IsCuda)
    Command.CommandLine = clangCommand(*Flags, File);
}

Expected<std::string> translateDatabase(StringRef Path) {
  auto Commands = readCommands(Path);
  if (!Commands)
    return Commands.takeError();
  json::Array Entries;
  for (CompileCommand &Command : *Commands) {
    translate(Command);
    json::Array Words;
    for (const std::string &Word : Command.CommandLine)
      Words.push_back(json::fixUTF8(Word));
    Entries.push_back(
        json::Object{{"directory", json::fixUTF8(Command.Directory)},
                     {"file", json::fixUTF8(Command.Filename)},
                     {"arguments", std::move(Words)}});
  }
  return formatv("{0}", json::Value(std::move(Entries))).str();
}

std::optional<Unit> cudaUnitOf(ArrayRef<std::string> Command,
                               StringRef Folder) {
  if (Command.empty())
    return std::nullopt;
  std::string File = fullPath(Command.back(), Folder);
  BuildFlags Flags = expectedToOptional(readCommand(Command, File, Folder))
                         .value_or(BuildFlags());
  // clangd may have lent these the command of a C++ file.
  if (!Flags.IsCuda && !isCudaSource(File) && !isCudaHeader(File))
    return std::nullopt;
  // Without PyTorch, the editor shows the header that is missing.
  const auto Options = expectedToOptional(optionsFor(File, {}));
  consumeError(
      addTorchFlags(File, Options ? torchPathIn(*Options) : "", Flags));
  std::optional<Toolkit> Own;
  if (!Flags.ToolkitRoot.empty())
    Own = toolkitAt(Flags.ToolkitRoot);
  return Unit{File, std::move(Flags), Own ? *Own : findToolkit()};
}

std::vector<std::string> editorCommand(const Unit &Work) {
  std::vector<std::string> Command = parseCommand(Work);
  Command.push_back(targetListFlag(Work.Flags.Targets));
  Command.push_back(Work.File);
  return Command;
}

} // namespace cudalint
