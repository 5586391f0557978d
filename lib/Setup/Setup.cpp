//===- Setup.cpp - Sets a project up for clang-tidy, clangd, pre-commit ---===//

#include "Setup/Setup.h"
#include "Frontend/Project/CompilationDatabase.h"
#include "Frontend/Project/Configuration.h"
#include "Frontend/Project/Extension.h"
#include "Frontend/Project/SourceTree.h"
#include "Setup/CheckingMacro.h"
#include "Setup/ConfigFiles.h"
#include "Setup/StockFlags.h"
#include "Support/FileNames.h"
#include "Support/Paths.h"
#include "Support/TextFile.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using clang::tooling::CompileCommand;

namespace cudalint {

/// The database with CUDA commands for the project, if there is one.
static Expected<std::optional<Database>> findBuild(const SetupRequest &Asked) {
  bool IsNamed = !Asked.BuildPath.empty();
  std::string Path =
      IsNamed ? Asked.BuildPath : findDatabase(Asked.Folder).value_or("");
  if (Path.empty())
    return std::nullopt;
  Expected<Database> Build = loadDatabase(Path);
  if (!Build)
    return Build.takeError();
  std::string Top = realPath(Asked.Folder);
  if (any_of(Build->Entries, [&](const DatabaseEntry &Entry) {
        return isWithin(Entry.RealFile, Top);
      }))
    return std::move(*Build);
  if (IsNamed)
    return createStringError("'" + Build->Path +
                             "' has no CUDA commands for '" + Top + "'");
  return std::nullopt;
}

/// Nothing unless all commands agree: one file's limits are not another's.
static std::optional<std::string> targetsOf(const Database &Build) {
  std::set<std::string> Lists;
  for (const DatabaseEntry &Entry : Build.Entries) {
    std::vector<std::string> Targets = Entry.Flags.Targets;
    sort(Targets,
         [](StringRef A, StringRef B) { return A.compare_numeric(B) < 0; });
    Lists.insert(join(Targets, ","));
  }
  return Lists.size() == 1 ? std::optional(*Lists.begin()) : std::nullopt;
}

static bool hasParentConfig(std::string Folder) {
  while (!(Folder = folderOf(Folder)).empty())
    if (sys::fs::exists(Folder + "/.clang-tidy"))
      return true;
  return false;
}

/// Names each .clang-tidy below the top that keeps the top's from its folder.
static void noteHidingConfigs(StringRef Top, ArrayRef<std::string> Files,
                              Setup &Result) {
  for (const std::string &File : Files) {
    std::string Folder = folderOf(File);
    if (sys::path::filename(File) != ".clang-tidy" || Folder == Top ||
        none_of(Files, [&](StringRef Each) {
          return isCudaSource(Each) && isWithin(Each, Folder);
        }))
      continue;
    std::string Text = expectedToOptional(readText(File)).value_or("");
    auto Config = expectedToOptional(YamlText::parse(Text, File));
    if (Config && (*Config)["InheritParentConfig"].Value != "true")
      Result.Notes.push_back("'" + relativePath(File, Top) +
                             "' hides these settings from its folder; add "
                             "'InheritParentConfig: true' to it");
  }
}

static Error planConfig(const ConfigFile &Config, StringRef Top,
                        const ProjectFacts &Project, Setup &Result) {
  SetupChange Change;
  Change.Path = fullPath(Config.Name, Top);
  Change.IsNew = !sys::fs::exists(Change.Path);
  std::string Text;
  if (!Change.IsNew)
    if (Error Failure = readText(Change.Path).moveInto(Text))
      return Failure;
  Expected<YamlText> File = YamlText::parse(std::move(Text), Config.Name);
  if (!File)
    return File.takeError();
  if (Error Failure = Config.complete(*File, Project).moveInto(Change.Reasons))
    return Failure;
  Change.Text = File->text();
  if (!Change.Reasons.empty())
    Result.Changes.push_back(std::move(Change));
  return Error::success();
}

static void planStockFiles(const StockFlags &Stock, Setup &Result) {
  for (const auto &[Path, Text] : Stock.Files) {
    std::optional<std::string> Old = expectedToOptional(readText(Path));
    if (Old != Text)
      Result.Changes.push_back({Path, Text, /*IsNew=*/!Old, {}});
  }
}

/// Learns from the build, and returns its commands.
static Expected<std::vector<CompileCommand>>
readBuild(const SetupRequest &Asked, const Database &Build,
          ProjectFacts &Project, Setup &Result) {
  Result.Notes.push_back("using '" + relativePath(Build.Path, Asked.Folder) +
                         "'");
  std::string Folder = folderOf(Build.Path);
  Project.Build =
      Folder == Asked.Folder ? "." : relativePath(Folder, Asked.Folder);
  Project.BuildIsNamed = !Asked.BuildPath.empty();
  if (!Project.TargetsAreNamed) {
    std::optional<std::string> Targets = targetsOf(Build);
    Project.Targets = Targets.value_or("");
    if (!Targets)
      Result.Notes.emplace_back(
          "the commands have different targets; each file keeps its own as "
          "long as .clang-tidy has no GpuArch");
  }
  return readCommands(Build.Path);
}

/// Those of the first CUDA file that is part of an extension.
static BuildFlags torchFlagsOf(ArrayRef<std::string> Files,
                               const SetupRequest &Asked, Setup &Result) {
  BuildFlags Flags;
  for (const std::string &File : make_filter_range(Files, isCudaSource)) {
    const auto Options = expectedToOptional(optionsFor(File, {}));
    if (Error Failure = addTorchFlags(File,
                                      Asked.TorchPath.empty() && Options
                                          ? torchPathIn(*Options)
                                          : Asked.TorchPath,
                                      Flags)) {
      Result.Notes.push_back(toString(std::move(Failure)));
      break;
    }
    if (!Flags.Arguments.empty())
      break;
  }
  return Flags;
}

Expected<Setup> planSetup(const SetupRequest &Asked) {
  if (!sys::fs::is_directory(Asked.Folder))
    return createStringError("'" + Asked.Folder + "' is not a folder");
  auto Build = findBuild(Asked);
  if (!Build)
    return Build.takeError();
  std::vector<std::string> Files = listFiles(Asked.Folder).Files;
  if (!*Build && none_of(Files, isCudaSource) && none_of(Files, isCudaHeader))
    return createStringError("'" + Asked.Folder +
                             "' holds no CUDA files (.cu or .cuh)");

  Setup Result;
  ProjectFacts Project;
  Project.Targets = Asked.Targets;
  Project.TargetsAreNamed = !Asked.Targets.empty();
  Project.HasParentConfig = hasParentConfig(Asked.Folder);
  noteHidingConfigs(Asked.Folder, Files, Result);
  erase_if(Files, std::not_fn(holdsCode));
  Project.CheckingMacro = findCheckingMacro(Files);

  // Without a build, clang-tidy runs a bare command in the working folder.
  std::vector<CompileCommand> Commands = {
      {Asked.Folder, "any.cu", {"nvcc", "any.cu"}, ""}};
  if (!*Build)
    Result.Notes.emplace_back(
        "no compile_commands.json with CUDA commands found; name its folder "
        "with -p, or have CMake write one with "
        "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON, and run this again");
  else if (Error Failure =
               readBuild(Asked, **Build, Project, Result).moveInto(Commands))
    return Failure;
  Expected<StockFlags> Stock =
      stockFlagsFor(Commands, Asked.Cuda,
                    *Build ? BuildFlags() : torchFlagsOf(Files, Asked, Result));
  if (!Stock)
    return Stock.takeError();
  Project.RemovedWords = Stock->Removed;

  for (const ConfigFile &Config : configFiles())
    if (Error Failure = planConfig(Config, Asked.Folder, Project, Result))
      return Failure;
  planStockFiles(*Stock, Result);
  return Result;
}

} // namespace cudalint
