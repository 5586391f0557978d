//===- SourceTree.cpp - The files of a project that has no build ----------===//

#include "Frontend/Project/SourceTree.h"
#include "Frontend/Project/IgnoreRules.h"
#include "Support/FileNames.h"
#include "Support/TextFile.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <map>
#include <set>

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

namespace {

struct Walk {
  void enter(StringRef Folder, IgnoreRules Rules);

  Listing Result;
  std::set<sys::fs::UniqueID> Entered;
  std::map<std::string, IgnoreRules> Links;
};

} // namespace

void Walk::enter(StringRef Folder, IgnoreRules Rules) {
  if (sys::fs::UniqueID Id;
      !sys::fs::getUniqueID(Folder, Id) && !Entered.insert(Id).second)
    return;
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
    else if (sys::fs::is_symlink_file(Path))
      Links.emplace(Path, Rules);
    else
      enter(Path, Rules);
  }
  if (Failure)
    Result.Unreadable.emplace_back(Folder, Failure.message());
}

Listing listFiles(StringRef Folder) {
  Walk Tree;
  Tree.enter(Folder, inheritedRules(Folder));
  // A link upwards would bring in all that lies beside Folder.
  const std::string Real = realPath(Folder);
  for (std::string Above = folderOf(Real); !Above.empty();
       Above = folderOf(Above))
    if (sys::fs::UniqueID Id; !sys::fs::getUniqueID(Above, Id))
      Tree.Entered.insert(Id);
  while (!Tree.Links.empty()) {
    auto Link = Tree.Links.extract(Tree.Links.begin());
    // What lies in Folder has been listed, or was left out on purpose.
    if (!isWithin(realPath(Link.key()), Real))
      Tree.enter(Link.key(), std::move(Link.mapped()));
  }
  sort(Tree.Result.Files);
  sort(Tree.Result.Unreadable);
  return std::move(Tree.Result);
}

} // namespace cudalint
