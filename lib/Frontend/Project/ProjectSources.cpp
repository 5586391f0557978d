//===- ProjectSources.cpp - The sources around the named paths ------------===//

#include "Frontend/Project/ProjectSources.h"
#include "Frontend/Project/SourceTree.h"
#include "Support/FileNames.h"
#include "Support/Paths.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace cudalint {

/// A home folder or /tmp is no project, however many sources lie below it.
static bool isProject(StringRef Folder) {
  return any_of(std::array{".git", "CMakeLists.txt", "Makefile", "meson.build",
                           "setup.py", "pyproject.toml", "include", "src"},
                [&](const char *Name) {
                  return sys::fs::exists(fullPath(Name, Folder));
                });
}

void ProjectSources::addAround(StringRef Path, bool IsFolder,
                               const Database *Build) {
  if (Build) {
    Builds.insert(Build);
    return;
  }
  Folders.emplace(IsFolder ? Path.str() : folderOf(Path), IsFolder);
}

static Language languageOf(StringRef HostFile) {
  return HostFile.ends_with(".c") ? Language::HostC : Language::HostCxx;
}

static std::vector<std::string> filesIn(StringRef Folder) {
  std::vector<std::string> Files;
  std::error_code Failure;
  for (sys::fs::directory_iterator It(Folder, Failure), End;
       !Failure && It != End; It.increment(Failure))
    Files.push_back(It->path());
  sort(Files);
  return Files;
}

const std::vector<Candidate> &ProjectSources::list() {
  if (Listed)
    return *Listed;
  std::vector<Candidate> &All = Listed.emplace();
  StringSet<> Seen;
  for (const Database *Build : Builds)
    for (const DatabaseEntry &Entry :
         concat<const DatabaseEntry>(Build->Entries, Build->HostEntries))
      if (Entry.Failure.empty() && Seen.insert(Entry.RealFile).second)
        All.push_back(
            {Entry.File, Entry.Flags, "",
             Entry.Flags.IsCuda ? Language::Cuda : languageOf(Entry.File)});
  std::map<std::string, std::vector<std::string>> Projects;
  auto FilesAround = [&](const std::string &Folder, bool IsNamed) {
    const auto [Project, IsNew] = Projects.try_emplace(searchRootOf(Folder));
    if (IsNew && isProject(Project->first))
      Project->second = listFiles(Project->first).Files;
    // A folder that its checkout ignores is no part of that project.
    if (any_of(Project->second,
               [&](StringRef File) { return isWithin(File, Folder); }))
      return Project->second;
    return IsNamed ? listFiles(Folder).Files : filesIn(Folder);
  };
  for (const auto &[Folder, IsNamed] : Folders)
    for (const std::string &File : FilesAround(Folder, IsNamed))
      if ((isCudaSource(File) || isHostSource(File)) &&
          Seen.insert(File).second)
        All.push_back({File,
                       {},
                       searchRootOf(Folder),
                       isCudaSource(File) ? Language::Cuda : languageOf(File)});
  return All;
}

} // namespace cudalint
