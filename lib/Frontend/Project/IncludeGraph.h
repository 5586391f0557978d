//===- IncludeGraph.h - Follows #include lines without a parse ------------===//
//
// Conditions are not evaluated, so this sees more than a parse would.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_FRONTEND_PROJECT_INCLUDEGRAPH_H
#define CUDALINT_FRONTEND_PROJECT_INCLUDEGRAPH_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"
#include <optional>
#include <string>
#include <vector>

namespace cudalint {

struct Includes {
  /// The real paths of the project's files that a file includes, at any depth.
  std::vector<std::string> Files;
  /// The flags that add the folders in which some of those had to be sought.
  std::vector<std::string> GuessedFlags;
  /// A header of PyTorch is included: under some condition, and under none.
  bool MayUseTorch = false, UsesTorch = false;
  /// One of them is of the stable ABI.
  bool UsesStableAbi = false;
};

/// Whether the name in an include directive is one of PyTorch's.
bool isTorchHeader(llvm::StringRef Name);

class IncludeGraph {
public:
  /// Headers in SystemFolders are neither followed nor sought elsewhere.
  explicit IncludeGraph(std::vector<std::string> SystemFolders)
      : SystemFolders(std::move(SystemFolders)) {}

  /// Follows File with the include folders of Flags. A header that these do not
  /// find is sought below Root, unless that is empty.
  Includes follow(llvm::StringRef File, llvm::ArrayRef<std::string> Flags,
                  llvm::StringRef Root);

private:
  struct Directive {
    std::string Name;
    bool IsQuoted;
    bool IsConditional;
  };

  const std::vector<Directive> &directivesOf(llvm::StringRef File);
  std::optional<std::string> guessFolder(llvm::StringRef Name,
                                         llvm::StringRef Includer,
                                         llvm::StringRef Root);

  std::vector<std::string> SystemFolders;
  llvm::StringMap<std::vector<Directive>> Directives;
  /// For each root, its files by their last component.
  llvm::StringMap<llvm::StringMap<std::vector<std::string>>> Trees;
};

} // namespace cudalint

#endif // CUDALINT_FRONTEND_PROJECT_INCLUDEGRAPH_H
