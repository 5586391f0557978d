//===- SourceTree.cpp - The files of a project that has no build ----------===//

#include "Frontend/Project/SourceTree.h"
#include "Frontend/Project/IgnoreRules.h"
#include "Frontend/Project/TrackedFiles.h"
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

std::string searchRootOf(StringRef Folder) {
  if (std::string Top = checkoutOf(Folder); !Top.empty())
    return Top;
  std::string Here = workingDirectory();
  return Here.size() > 1 && isWithin(Folder, Here) ? Here : Folder.str();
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

/// What decides which entries of a folder are listed.
struct Filter {
  /// Empty outside a checkout.
  std::string Checkout;
  IgnoreRules Rules;
  /// The folder is ignored, and was entered only for the files that git tracks.
  bool IsIgnored = false;
};

struct Walk {
  void enter(StringRef Folder, Filter Own);
  bool isTracked(StringRef Path, const std::string &Checkout);

  Listing Result;
  std::set<sys::fs::UniqueID> Entered;
  std::map<std::string, Filter> Links;
  std::map<std::string, StringSet<>> Tracked;
};

} // namespace

bool Walk::isTracked(StringRef Path, const std::string &Checkout) {
  auto [Known, IsNew] = Tracked.try_emplace(Checkout);
  if (IsNew && !Checkout.empty())
    if (Error Failure = trackedPaths(Checkout).moveInto(Known->second))
      Result.Notes.push_back("all that .gitignore matches in '" + Checkout +
                             "' is left out, even if it is tracked, since " +
                             toString(std::move(Failure)));
  return Known->second.contains(Path);
}

void Walk::enter(StringRef Folder, Filter Own) {
  if (sys::fs::UniqueID Id;
      !sys::fs::getUniqueID(Folder, Id) && !Entered.insert(Id).second)
    return;
  // The rules of an outer checkout end at a nested one.
  if (sys::fs::exists(Folder + "/.git"))
    Own = {Folder.str(), inheritedRules(Folder)};
  addRules(Folder + "/.gitignore", Folder, Own.Rules);
  std::error_code Failure;
  for (sys::fs::directory_iterator
           It(Folder, Failure, /*follow_symlinks=*/false),
       End;
       !Failure && It != End; It.increment(Failure)) {
    StringRef Path = It->path();
    StringRef Name = sys::path::filename(Path);
    bool IsFolder = sys::fs::is_directory(Path);
    if (Name.starts_with(".") || Name == "CMakeFiles")
      continue;
    const bool IsIgnored = Own.IsIgnored || Own.Rules.ignores(Path, IsFolder);
    if (IsIgnored && !isTracked(Path, Own.Checkout))
      continue;
    if (!IsFolder)
      Result.Files.push_back(Path.str());
    else if (sys::fs::is_symlink_file(Path))
      Links.emplace(Path, Filter{Own.Checkout, Own.Rules});
    else
      enter(Path, {Own.Checkout, Own.Rules, IsIgnored});
  }
  if (Failure)
    Result.Unreadable.emplace_back(Folder, Failure.message());
}

Listing listFiles(StringRef Folder) {
  Walk Tree;
  Tree.enter(Folder, {checkoutOf(Folder), inheritedRules(Folder)});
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
