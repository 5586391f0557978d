//===- Builds.cpp - Which database and command apply to a file ------------===//

#include "Frontend/Project/Builds.h"
#include "Frontend/Project/SourceTree.h"
#include "Support/FileNames.h"

using namespace llvm;

namespace cudalint {

Expected<const Database *> Builds::databaseFor(StringRef Folder) {
  std::string Path = NamedPath;
  if (Path.empty() && MaySearch)
    Path = findDatabase(Folder).value_or("");
  if (Path.empty())
    return nullptr;
  if (!Databases.contains(Path))
    if (Error Failure = loadDatabase(Path).moveInto(Databases[Path]))
      return Failure;
  const Database &Found = Databases[Path];
  // A database that nobody asked for may be another project's.
  if (NamedPath.empty()) {
    std::string Real = realPath(Folder), Top = checkoutOf(Real);
    if (none_of(Found.Entries, [&](const DatabaseEntry &Entry) {
          return isWithin(Entry.RealFile, Top.empty() ? folderOf(Real) : Top);
        }))
      return nullptr;
  }
  return Found.Entries.empty() ? nullptr : &Found;
}

std::string sourceRootOf(const Database &Build) {
  std::string Own = realPath(folderOf(Build.Path));
  std::string Common;
  auto Widen = [&](StringRef Path) {
    if (Common.empty())
      Common = folderOf(Path);
    while (!isWithin(Path, Common))
      Common = folderOf(Common);
  };
  // What a build generates or fetches lies in its own folder.
  for (const DatabaseEntry &Entry : Build.Entries)
    if (!isWithin(Entry.RealFile, Own))
      Widen(Entry.RealFile);
  if (Common.empty())
    return Own;
  const std::string Top = checkoutOf(Common);
  if (isWithin(Common, folderOf(Own)) && isWithin(folderOf(Own), Top))
    Widen(Own);
  else if (!Top.empty())
    Common = Top;
  return Common == "/" ? "" : Common;
}

const DatabaseEntry &closestEntry(StringRef File, const Database &Build,
                                  IncludeGraph &Graph) {
  std::vector<const DatabaseEntry *> Nearest;
  append_range(Nearest, make_pointer_range(Build.Entries));
  sort(Nearest, [&](const DatabaseEntry *A, const DatabaseEntry *B) {
    return std::pair(sharedDepth(A->RealFile, File), B) >
           std::pair(sharedDepth(B->RealFile, File), A);
  });
  for (const DatabaseEntry *Entry : Nearest)
    if (is_contained(
            Graph.follow(Entry->File, Entry->Flags.Arguments, "").Files, File))
      return *Entry;
  return *Nearest.front();
}

} // namespace cudalint
