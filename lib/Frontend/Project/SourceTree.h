//===- SourceTree.h - The files of a project that has no build ------------===//

#ifndef CUDALINT_FRONTEND_PROJECT_SOURCETREE_H
#define CUDALINT_FRONTEND_PROJECT_SOURCETREE_H

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace cudalint {

/// The top of the git checkout that holds Folder; empty if there is none.
std::string checkoutOf(llvm::StringRef Folder);

/// Where the headers of the sources in Folder are sought.
std::string searchRootOf(llvm::StringRef Folder);

struct Listing {
  /// Sorted.
  std::vector<std::string> Files;
  /// For each folder that could not be read, its path and the reason.
  std::vector<std::pair<std::string, std::string>> Unreadable;
  /// What the user should know about the files that are not listed.
  std::vector<std::string> Notes;
};

/// The files below Folder, without hidden folders, CMake's own and what
/// .gitignore excludes and git does not track. A linked folder is entered once,
/// unless it lies above.
Listing listFiles(llvm::StringRef Folder);

} // namespace cudalint

#endif // CUDALINT_FRONTEND_PROJECT_SOURCETREE_H
