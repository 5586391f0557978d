//===- Paths.h - Paths as reports write them ------------------------------===//
//
// A report names the files below its root by relative paths, so that it means
// the same in another checkout.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_SUPPORT_PATHS_H
#define CUDALINT_SUPPORT_PATHS_H

#include "Trace/Summary.h"
#include "llvm/ADT/StringRef.h"

namespace cudalint {

/// The usual root. Empty if the directory is gone; paths then stay absolute.
std::string workingDirectory();

/// Path relative to Root if it is below it, and otherwise as it is.
std::string relativePath(llvm::StringRef Path, llvm::StringRef Root);

/// The reverse of relativePath.
std::string absolutePath(llvm::StringRef Path, llvm::StringRef Root);

/// Path with its symbolic links followed, or as it is if there is no such file.
std::string realPath(llvm::StringRef Path);

/// "src/a.cu:3:7"
std::string placeText(const FilePlace &Where, llvm::StringRef Root);

} // namespace cudalint

#endif // CUDALINT_SUPPORT_PATHS_H
