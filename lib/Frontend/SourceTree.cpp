//===- SourceTree.cpp - The files of a project that has no build ----------===//

#include "Frontend/SourceTree.h"
#include "Frontend/FileNames.h"
#include "Frontend/IgnoreRules.h"
#include "Frontend/TextFile.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudalint {

std::string checkoutOf(StringRef Folder) {
  while (!Folder.empty() && !sys::fs::exists(Folder + "/.git"))
    Folder = sys::path::parent_path(Folder);
  return Folder.str();
}

static void addRules(const Twine &File, StringRef Folder, IgnoreRules &Rules) {
  if (std::optional<std::string> Text =
          expectedToOptional(readText(File.str())))
    Rules.add(*Text, Folder);
}

/// The rules of the folders above Folder in its checkout.
static IgnoreRules inheritedRules(StringRef Folder) {
  std::string Top = checkoutOf(Folder);
  IgnoreRules Rules;
  if (Top == Folder) {
    addRules(Top + "/.git/info/exclude", Top, Rules);
  } else if (!Top.empty()) {
    std::string Parent = folderOf(Folder);
    Rules = inheritedRules(Parent);
    addRules(Parent + "/.gitignore", Parent, Rules);
  }
  return Rules;
}

static void walk(StringRef Folder, IgnoreRules Rules, Listing &Result) {
  addRules(Folder + "/.gitignore", Folder, Rules);
  std::error_code Failure;
  for (sys::fs::directory_iterator
           It(Folder, Failure, /*follow_symlinks=*/false),
       End;
       !Failure && It != End; It.increment(Failure)) {
    StringRef Path = It->path();
    StringRef Name = sys::path::filename(Path);
    bool IsFolder = sys::fs::is_directory(Path);
    if (Name.starts_with(".") || Name == "CMakeFiles" ||
        Rules.ignores(Path, IsFolder))
      continue;
    if (!IsFolder)
      Result.Files.push_back(Path.str());
    else if (!sys::fs::is_symlink_file(Path))
      walk(Path, Rules, Result);
  }
  if (Failure)
    Result.Unreadable.emplace_back(Folder, Failure.message());
}

Listing listFiles(StringRef Folder) {
  Listing Result;
  walk(Folder, inheritedRules(Folder), Result);
  sort(Result.Files);
  sort(Result.Unreadable);
  return Result;
}

} // namespace cudalint
