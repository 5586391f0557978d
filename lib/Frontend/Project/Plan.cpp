//===- Plan.cpp - From the paths of a call to its units -------------------===//

#include "Frontend/Project/Plan.h"
#include "Cuda/Architectures.h"
#include "Frontend/Flags/Installation.h"
#include "Frontend/Flags/ParseCommand.h"
#include "Frontend/Program/Neighbours.h"
#include "Frontend/Project/Builds.h"
#include "Frontend/Project/IncludeGraph.h"
#include "Frontend/Project/ProjectSources.h"
#include "Frontend/Project/SourceTree.h"
#include "Support/FileNames.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include <set>

using namespace llvm;

namespace cudalint {

static std::vector<std::string> systemFolders(const Toolkit &Cuda) {
  std::vector<std::string> Folders = cudaHeaderFolders(Cuda);
  Folders.insert(Folders.end(), {resourceFolder() + "/include",
                                 shareFolder() + "/compat/fallback"});
  append_range(Folders, MachineHeaderFolders);
  return Folders;
}

static bool isCudaFile(StringRef Path) {
  return isCudaSource(Path) || isCudaHeader(Path);
}

static std::string shown(StringRef Path) {
  return "'" + relativePath(Path, workingDirectory()) + "'";
}

namespace {

class Planner {
public:
  explicit Planner(const Request &Asked)
      : Asked(Asked), UsualToolkit(Asked.Cuda ? *Asked.Cuda : findToolkit()),
        Graph(systemFolders(UsualToolkit)),
        Known(Asked.BuildPath, /*MaySearch=*/!Asked.Flags) {}

  Expected<Plan> run();
  Neighbours &neighbours() { return Others; }

private:
  Unit unitFor(StringRef File, const BuildFlags &Own);
  Unit unitFor(const Candidate &Source);
  void addHostUnits();
  Error addPath(StringRef Path);
  Error addAffected();
  bool reachesNamed(StringRef File, const BuildFlags &Own, StringRef Root);
  void addFile(StringRef File, const Database *Build);
  void addFolder(StringRef Folder, const Database *Build);
  void addEntry(const DatabaseEntry &Entry);
  BuildFlags withUserFlags(const BuildFlags &Own) const;
  void addUnit(StringRef File, const BuildFlags &Own, StringRef SearchRoot);
  void fail(StringRef File, StringRef Why);
  void markFragments();
  void addBuild(const Database &Build);
  void findLeftOut();

  const Request &Asked;
  Toolkit UsualToolkit;
  IncludeGraph Graph;
  Builds Known;
  StringMap<std::optional<Toolkit>> Toolkits;
  std::set<std::pair<std::string, std::vector<std::string>>> Planned;
  /// The real paths of the files that have a command.
  StringSet<> Built;
  /// The real paths of the files whose includers are sought.
  StringSet<> Named;
  /// CUDA files in a folder that its database does not list.
  std::set<std::string> LeftOut;
  /// Folders whose host files are checked; an empty one stands for all.
  std::vector<std::string> Folders;
  ProjectSources Sources;
  Neighbours Others{
      Graph, [this] { return Sources.list(); },
      [this](const Candidate &Source) { return unitFor(Source); }};
  Plan Result;
};

} // namespace

void Planner::fail(StringRef File, StringRef Why) {
  Result.Failures.push_back(failedUnit(File.str(), Why.str()).Result);
}

BuildFlags Planner::withUserFlags(const BuildFlags &Own) const {
  BuildFlags All = Asked.Before;
  All.append(Own);
  if (Asked.Flags)
    All.append(*Asked.Flags);
  All.append(Asked.After);
  return All;
}

Unit Planner::unitFor(StringRef File, const BuildFlags &Own) {
  Unit New{File.str(), withUserFlags(Own), UsualToolkit};
  if (StringRef Root = New.Flags.ToolkitRoot; !Asked.Cuda && !Root.empty()) {
    if (!Toolkits.contains(Root))
      Toolkits[Root] = toolkitAt(Root);
    New.Cuda = Toolkits[Root].value_or(UsualToolkit);
  }
  return New;
}

Unit Planner::unitFor(const Candidate &Source) {
  Unit New = unitFor(Source.File, Source.Flags);
  New.WrittenIn = Source.WrittenIn;
  if (!Source.SearchRoot.empty())
    append_range(
        New.Flags.Arguments,
        Graph.follow(Source.File, New.Flags.Arguments, Source.SearchRoot)
            .GuessedFlags);
  return New;
}

void Planner::addHostUnits() {
  if (Folders.empty() && Named.empty())
    return;
  StringSet<> Covered;
  for (const Unit &Each : Result.Units)
    Covered.insert(realPath(Each.File));
  for (const Candidate &Source : Sources.list()) {
    const std::string Real = realPath(Source.File);
    if (Source.WrittenIn == Language::Cuda || Covered.contains(Real) ||
        Result.Includers.count(Real) > Named.count(Real))
      continue;
    const bool IsInFolder = any_of(Folders, [&](StringRef Folder) {
      return Folder.empty() || isWithin(Source.File, Folder);
    });
    if ((IsInFolder && Others.sketchOf(Source.File).callsRuntime()) ||
        (!Named.empty() &&
         reachesNamed(Source.File, Source.Flags, Source.SearchRoot)))
      Result.HostUnits.push_back(unitFor(Source));
  }
}

void Planner::addUnit(StringRef File, const BuildFlags &Own,
                      StringRef SearchRoot) {
  Unit New = unitFor(File, Own);
  if (!Planned.emplace(realPath(File), New.Flags.Arguments).second)
    return;
  if (!SearchRoot.empty()) {
    Includes Found = Graph.follow(File, New.Flags.Arguments, SearchRoot);
    append_range(New.Flags.Arguments, Found.GuessedFlags);
    for (const std::string &Path : Found.Files) {
      std::string &Includer = Result.Includers[Path];
      if (Includer.empty() || isCudaSource(File) > isCudaSource(Includer))
        Includer = File;
    }
  }
  Result.Units.push_back(std::move(New));
}

void Planner::addEntry(const DatabaseEntry &Entry) {
  Built.insert(Entry.RealFile);
  if (Entry.Failure.empty())
    addUnit(Entry.File, Entry.Flags, /*SearchRoot=*/"");
  else
    fail(Entry.File, Entry.Failure);
}

void Planner::addFile(StringRef File, const Database *Build) {
  std::string Real = realPath(File);
  BuildFlags Borrowed;
  if (Build) {
    for (const DatabaseEntry &Entry : Build->Entries)
      if (Entry.RealFile == Real)
        addEntry(Entry);
    if (Built.contains(Real))
      return;
    // run-clang-tidy names every file of the database.
    if (!Asked.BuildPath.empty() && !isCudaSource(File) &&
        Build->OtherFiles.count(Real)) {
      Result.Notes.push_back("left out " + shown(File) +
                             ", which the build does not compile as CUDA");
      return;
    }
    Borrowed = closestEntry(Real, *Build, Graph).Flags;
  }
  addUnit(File, Borrowed, searchRootOf(folderOf(File)));
}

void Planner::addFolder(StringRef Folder, const Database *Build) {
  size_t Listed = 0;
  std::string Real = realPath(Folder);
  if (Build)
    for (const DatabaseEntry &Entry : Build->Entries)
      if (isWithin(Entry.RealFile, Real) || isWithin(Entry.File, Folder)) {
        addEntry(Entry);
        ++Listed;
      }
  if (Listed && Asked.BuildPath.empty())
    Result.Notes.push_back("using " + shown(Build->Path));

  Listing Found = listFiles(Folder);
  for (const auto &[Path, Why] : Found.Unreadable)
    fail(Path, Why);
  append_range(Result.Notes, Found.Notes);
  erase_if(Found.Files, std::not_fn(isCudaFile));
  if (!Listed && Found.Files.empty())
    fail(Folder, "it holds no CUDA files (.cu or .cuh)");
  for (const std::string &File : Found.Files)
    if (!Listed)
      addUnit(File,
              Build ? closestEntry(realPath(File), *Build, Graph).Flags
                    : BuildFlags(),
              searchRootOf(Folder));
    else
      LeftOut.insert(realPath(File));
}

Error Planner::addPath(StringRef Path) {
  sys::fs::file_status Status;
  if (std::error_code Failure = sys::fs::status(Path, Status)) {
    fail(Path, Failure.message());
    return Error::success();
  }
  bool IsFolder = sys::fs::is_directory(Status);
  if (!IsFolder && !sys::fs::is_regular_file(Status)) {
    fail(Path, "it is not a regular file");
    return Error::success();
  }
  auto Build = Known.databaseFor(IsFolder ? Path.str() : folderOf(Path));
  if (!Build)
    return Build.takeError();
  Sources.addAround(Path, IsFolder, *Build);
  if (IsFolder)
    Folders.push_back(Path.str());
  if (IsFolder)
    addFolder(Path, *Build);
  else
    addFile(Path, *Build);
  return Error::success();
}

bool Planner::reachesNamed(StringRef File, const BuildFlags &Own,
                           StringRef Root) {
  bool Reaches = Named.contains(realPath(File));
  for (const std::string &Path :
       Graph.follow(File, withUserFlags(Own).Arguments, Root).Files)
    if (Named.contains(Path)) {
      Result.Includers.try_emplace(Path, File);
      Reaches = true;
    }
  return Reaches;
}

Error Planner::addAffected() {
  SetVector<const Database *> Databases;
  std::set<std::string> Trees;
  std::vector<std::string> Direct;
  for (const std::string &Given : Asked.Paths) {
    std::string Path = fullPath(Given);
    bool IsFile = sys::fs::is_regular_file(Path);
    if (!IsFile || isCudaFile(Path))
      Direct.push_back(Path);
    if (!IsFile)
      continue;
    Named.insert(realPath(Path));
    auto Build = Known.databaseFor(folderOf(Path));
    if (!Build)
      return Build.takeError();
    Sources.addAround(Path, /*IsFolder=*/false, *Build);
    if (*Build)
      Databases.insert(*Build);
    else
      Trees.insert(searchRootOf(folderOf(Path)));
  }
  for (const Database *Build : Databases)
    for (const DatabaseEntry &Entry : Build->Entries)
      if (reachesNamed(Entry.File, Entry.Flags, /*Root=*/""))
        addEntry(Entry);
  for (const std::string &Root : Trees)
    for (const std::string &File : listFiles(Root).Files)
      if (isCudaFile(File) && reachesNamed(File, BuildFlags(), Root))
        Direct.push_back(File);
  for (const std::string &Path : Direct)
    if (Error Failure = addPath(Path))
      return Failure;
  return Error::success();
}

void Planner::markFragments() {
  for (Unit &Each : Result.Units) {
    std::string Real = realPath(Each.File);
    Each.MayBeFragment =
        !Built.contains(Real) &&
        (Result.Includers.count(Real) || !isCudaSource(Each.File));
  }
}

void Planner::addBuild(const Database &Build) {
  for (const DatabaseEntry &Entry : Build.Entries)
    addEntry(Entry);
  if (std::string Root = sourceRootOf(Build); !Root.empty())
    for (const std::string &File : listFiles(Root).Files)
      if (isCudaFile(File))
        LeftOut.insert(realPath(File));
}

void Planner::findLeftOut() {
  for (const auto &File : Built)
    LeftOut.erase(File.getKey().str());
  std::set<std::string> Libraries;
  for (const Unit &Each : Result.Units) {
    LeftOut.erase(realPath(Each.File));
    for (StringRef Flag : Each.Flags.Arguments)
      if (Flag.consume_front("-isystem"))
        Libraries.insert(Flag.str());
      else if (Flag.consume_front("--include="))
        LeftOut.erase(realPath(Flag));
  }
  for (const Unit &Each : Result.Units)
    if (!LeftOut.empty())
      for (const std::string &File :
           Graph.follow(Each.File, Each.Flags.Arguments, "").Files)
        LeftOut.erase(File);
  // A library's headers are never checked, so nobody misses them.
  for (const std::string &File : LeftOut)
    if (isCudaSource(File) || none_of(Libraries, [&](StringRef Folder) {
          return isWithin(File, realPath(Folder));
        }))
      Result.LeftOut.push_back(File);
}

Expected<Plan> Planner::run() {
  if (Asked.Affected) {
    if (Error Failure = addAffected())
      return Failure;
  } else {
    for (const std::string &Path : Asked.Paths)
      if (Error Failure = addPath(fullPath(Path)))
        return Failure;
  }
  if (Asked.Paths.empty()) {
    auto Build = Known.databaseFor("");
    if (!Build)
      return Build.takeError();
    if (!*Build)
      return createStringError("the compilation database in '" +
                               Asked.BuildPath + "' has no CUDA commands");
    addBuild(**Build);
    Sources.addAround("", /*IsFolder=*/true, *Build);
    Folders.emplace_back();
  }
  markFragments();
  findLeftOut();
  addHostUnits();
  std::set<std::string> Targets(Asked.Targets.begin(), Asked.Targets.end());
  for (const Unit &Each : Result.Units)
    Targets.insert(Each.Flags.Targets.begin(), Each.Flags.Targets.end());
  for (const std::string &Target : Targets)
    if (std::string Note = noteOnTarget(Target); !Note.empty())
      Result.Notes.push_back(std::move(Note));
  if (!Asked.Cuda && any_of(Result.Units, [](const Unit &Each) {
        return Each.Cuda.isStandIn();
      }))
    Result.Notes.emplace_back("no CUDA toolkit found, so stand-in headers are "
                              "used; --cuda-path=DIR names a toolkit");
  else if (UsualToolkit.isStandIn() && Asked.Cuda)
    Result.Notes.emplace_back("stand-in headers are used for the CUDA toolkit");
  return std::move(Result);
}

Expected<Plan> planUnits(const Request &Asked) {
  const auto Maker = std::make_shared<Planner>(Asked);
  Expected<Plan> Made = Maker->run();
  if (Made)
    Made->Others = {Maker, &Maker->neighbours()};
  return Made;
}

} // namespace cudalint
