//===- Builds.h - Which database and command apply to a file --------------===//

#ifndef CUDALINT_FRONTEND_PROJECT_BUILDS_H
#define CUDALINT_FRONTEND_PROJECT_BUILDS_H

#include "Frontend/Project/CompilationDatabase.h"
#include "Frontend/Project/IncludeGraph.h"
#include "llvm/ADT/StringMap.h"

namespace cudalint {

/// The databases of a run, each read once.
class Builds {
public:
  /// NamedPath, unless it is empty, is the database for every folder.
  Builds(llvm::StringRef NamedPath, bool MaySearch)
      : NamedPath(NamedPath), MaySearch(MaySearch) {}

  /// Null if there is none with CUDA commands.
  llvm::Expected<const Database *> databaseFor(llvm::StringRef Folder);

private:
  std::string NamedPath;
  bool MaySearch;
  llvm::StringMap<Database> Databases;
};

/// The folder that holds the project which Build compiles; empty if its sources
/// have none in common.
std::string sourceRootOf(const Database &Build);

/// The entry whose flags suit a file that has none: one that includes it, or
/// else the nearest.
const DatabaseEntry &closestEntry(llvm::StringRef File, const Database &Build,
                                  IncludeGraph &Graph);

} // namespace cudalint

#endif // CUDALINT_FRONTEND_PROJECT_BUILDS_H
