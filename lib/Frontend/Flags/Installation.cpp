//===- Installation.cpp - Where the program's own files are ---------------===//

#include "Frontend/Flags/Installation.h"
#include "Support/FileNames.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace cudalint {

std::string programPath() {
  static char Anchor;
  return sys::fs::getMainExecutable("cuda-lint", &Anchor);
}

static std::string installed(StringRef Path) {
  return fullPath(Path, folderOf(folderOf(programPath())));
}

std::string shareFolder() { return installed("share/cuda-lint"); }

std::string pluginPath() { return installed("lib/cuda-lint/libCudaLint.so"); }

std::string resourceFolder() {
  // In a conda environment Clang is installed beside us, wherever that is.
  std::string Beside = installed("lib/clang/" CUDA_LINT_CLANG_MAJOR);
  if (sys::fs::exists(Beside + "/include/stddef.h"))
    return Beside;
  return CUDA_LINT_LLVM_LIBRARIES "/clang/" CUDA_LINT_CLANG_MAJOR;
}

} // namespace cudalint
