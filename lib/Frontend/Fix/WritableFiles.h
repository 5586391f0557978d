//===- WritableFiles.h - The files that a fix may change ------------------===//

#ifndef CUDALINT_FRONTEND_FIX_WRITABLEFILES_H
#define CUDALINT_FRONTEND_FIX_WRITABLEFILES_H

#include "Frontend/Project/Plan.h"
#include "llvm/ADT/ArrayRef.h"
#include <set>

namespace cudalint {

class WritableFiles {
public:
  /// The project is the checkout of each path, or the path itself without one.
  explicit WritableFiles(llvm::ArrayRef<std::string> Paths);

  /// Fails, with the reason, for a file that is outside or read-only.
  llvm::Error check(llvm::StringRef File) const;

private:
  /// Real paths, so that no link leads out of them.
  std::set<std::string> Checkouts, Others;
};

/// The paths that were named. For a whole database, they are its checkout, or
/// else its sources.
std::vector<std::string> projectPathsOf(const Request &Asked,
                                        llvm::ArrayRef<Unit> Units);

} // namespace cudalint

#endif // CUDALINT_FRONTEND_FIX_WRITABLEFILES_H
