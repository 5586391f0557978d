//===- FileNames.h - How the front end names and compares files -----------===//

#ifndef CUDALINT_SUPPORT_FILENAMES_H
#define CUDALINT_SUPPORT_FILENAMES_H

#include "Support/Paths.h"
#include "llvm/ADT/StringRef.h"
#include <string>

namespace cudalint {

/// Path made absolute against Base, or else the working folder, and without
/// dots. Links are resolved only where ".." would otherwise change its meaning.
std::string fullPath(llvm::StringRef Path, llvm::StringRef Base = "");

std::string folderOf(llvm::StringRef Path);

/// Whether Path is Folder or lies below it.
bool isWithin(llvm::StringRef Path, llvm::StringRef Folder);

/// The number of leading components that two paths share.
unsigned sharedDepth(llvm::StringRef A, llvm::StringRef B);

bool isCudaSource(llvm::StringRef Path);
bool isCudaHeader(llvm::StringRef Path);
/// Of C, C++ or CUDA.
bool isHeader(llvm::StringRef Path);
/// A source of C or C++.
bool isHostSource(llvm::StringRef Path);
inline bool holdsCode(llvm::StringRef Path) {
  return isHeader(Path) || isCudaSource(Path) || isHostSource(Path);
}

} // namespace cudalint

#endif // CUDALINT_SUPPORT_FILENAMES_H
