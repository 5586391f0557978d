//===- Files.h - The files as clangd gets to see them ---------------------===//
//
// Nothing on disk is changed.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_CLANGD_FILES_H
#define CUDALINT_CLANGD_FILES_H

#include "Frontend/Flags/Toolkit.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace clang {
class PreprocessorOptions;
} // namespace clang

namespace cudalint {

/// Disk, with compilation databases translated, and sources and the toolkit's
/// headers adapted as for cuda-lint.
std::unique_ptr<llvm::vfs::FileSystem>
adaptFiles(std::unique_ptr<llvm::vfs::FileSystem> Disk);

/// Names the toolkit whose headers Clang's CUDA wrapper gets from now on.
void adaptToToolkit(const Toolkit &Cuda);

/// Moves the program's macros to a header after the prelude, which only the
/// adapted files hold.
void deferProgramMacros(clang::PreprocessorOptions &Options);

} // namespace cudalint

#endif // CUDALINT_CLANGD_FILES_H
