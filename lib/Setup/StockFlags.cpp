//===- StockFlags.cpp - Lets stock clang-tidy take a build's commands -----===//

#include "Setup/StockFlags.h"
#include "Frontend/Flags/NvccCommand.h"
#include "Frontend/Flags/ParseCommand.h"
#include "Support/FileNames.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using clang::tooling::CompileCommand;

namespace cudalint {

using Words = std::vector<std::string>;

/// The options that mean the same to nvcc and to Clang.
static constexpr StringLiteral SharedWithValue[] = {
    "-D", "-U", "-I", "-isystem", "-include", "-o", "-x", "-MF", "-MT"};
static constexpr StringLiteral SharedAlone =
    "^(-[DUI].+|-std=.+|-O[0-3]|-[cg]|-M[DP]|-MMD)$";

static void addNew(Words &List, const std::string &Word) {
  if (!is_contained(List, Word))
    List.push_back(Word);
}

static bool usesNvcc(const CompileCommand &Command) {
  return sys::path::filename(Command.CommandLine.front()).contains("nvcc");
}

/// The command without the words that only nvcc knows, which go to Removed.
static Words sharedPart(ArrayRef<std::string> Flags,
                        const CompileCommand &Command, Words &Removed) {
  static const Regex IsShared(SharedAlone);
  Words Kept = {"clang"};
  std::string File = fullPath(Command.Filename, Command.Directory);
  while (!Flags.empty()) {
    const std::string &Word = Flags.consume_front();
    if (is_contained(SharedWithValue, Word) && !Flags.empty())
      Kept.insert(Kept.end(), {Word, Flags.consume_front()});
    else if (IsShared.match(Word) || fullPath(Word, Command.Directory) == File)
      Kept.push_back(Word);
    else
      addNew(Removed, Word);
  }
  return Kept;
}

/// Takes from Flags the arguments that Clang finds in the command itself.
static Error keepHidden(BuildFlags &Flags, const CompileCommand &Command,
                        Words &Removed) {
  // clang-tidy expands these files before it removes words.
  auto Given = expandResponseFiles(ArrayRef(Command.CommandLine).drop_front(),
                                   Command.Directory);
  if (!Given)
    return Given.takeError();
  auto Seen = readCommand(sharedPart(*Given, Command, Removed),
                          Command.Filename, Command.Directory);
  if (!Seen)
    return Seen.takeError();
  erase_if(Flags.Arguments, [&](const std::string &Word) {
    return is_contained(Seen->Arguments, Word);
  });
  return Error::success();
}

/// cuda-lint's own flags, in a form that leaves the folder's C and C++ alone.
static std::string configurationText(Unit Work, bool NamesTarget) {
  static const Regex OnlyForCuda("^(--cuda-|-nocuda|-fuse-cuid)");
  static const Regex ForAnyLanguage(
      "^(-[DUIW]|-isystem|-iquote|-idirafter|--include=|--imacros=|-std=)");
  std::string Text;
  raw_string_ostream OS(Text);
  OS << "# Written by 'cuda-lint init', for clang-tidy.\n";
  // Each of Clang's commands names its own.
  if (!NamesTarget)
    Work.Flags.Targets.clear();
  Words Command = parseCommand(Work);
  if (NamesTarget)
    Command.push_back(targetListFlag(Work.Flags.Targets));
  for (ArrayRef<std::string> Rest = Command; !Rest.empty();) {
    std::string Word = Rest.consume_front();
    if (!NamesTarget && StringRef(Word).starts_with("--cuda-gpu-arch="))
      continue;
    if (Word == "-Xclang") {
      OS << "-Xclang ";
      Word = Rest.consume_front();
    } else if (Word == "-UNDEBUG") {
      // This spelling counts after the command's own -D.
      OS << "-Xarch_device -Wp,";
    } else if (ForAnyLanguage.match(Word)) {
      OS << "-Xarch_device ";
    } else if (!OnlyForCuda.match(Word)) {
      continue;
    }
    sys::printArg(OS, Word, /*Quote=*/StringRef(Word).contains('\''));
    OS << '\n';
  }
  return Text;
}

Expected<StockFlags> stockFlagsFor(ArrayRef<CompileCommand> Commands,
                                   const std::optional<Toolkit> &Named,
                                   const BuildFlags &Extra) {
  StockFlags Result;
  StringSet<> UsedByOthers;
  // By the folder of the commands, and whether they are nvcc's.
  std::map<std::pair<std::string, bool>, BuildFlags> Hidden;
  for (const CompileCommand &Command : Commands) {
    auto Flags =
        readCommand(Command.CommandLine, Command.Filename, Command.Directory);
    if (!Flags)
      return createStringError("the command for '" + Command.Filename +
                               "': " + toString(Flags.takeError()));
    if (!usesNvcc(Command)) {
      UsedByOthers.insert_range(Command.CommandLine);
      Flags->Arguments.clear();
    } else if (Error Failure = keepHidden(*Flags, Command, Result.Removed)) {
      return Failure;
    }
    if (!Flags->IsCuda)
      continue;
    BuildFlags &All =
        Hidden.try_emplace({Command.Directory, usesNvcc(Command)}, Extra)
            .first->second;
    for (const std::string &Word : std::exchange(Flags->Arguments, {}))
      addNew(All.Arguments, Word);
    All.append(*Flags);
  }
  erase_if(Result.Removed, [&](const std::string &Word) {
    return UsedByOthers.contains(Word);
  });

  for (const auto &[Where, Flags] : Hidden) {
    const auto &[Folder, IsNvcc] = Where;
    std::optional<Toolkit> Cuda = Named;
    if (!Cuda && !Flags.ToolkitRoot.empty())
      Cuda = toolkitAt(Flags.ToolkitRoot);
    std::string Own = fullPath(StockFlagsFolder, Folder);
    // Clang picks the file by the compiler's name, and takes nvcc for cc.
    Result.Files[Own + (IsNvcc ? "/clang.cfg" : "/clang++.cfg")] =
        configurationText({"", Flags, Cuda ? *Cuda : findToolkit()}, IsNvcc);
    Result.Files[Own + "/.gitignore"] = "*\n";
  }
  return Result;
}

} // namespace cudalint
