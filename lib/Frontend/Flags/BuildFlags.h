//===- BuildFlags.h - What a compile command means for the parse ----------===//
//
// A command is read in two steps: nvcc's options become Clang's, and of Clang's
// only those that change the meaning of the source are kept. So no command can
// make the parse write a file, load a plugin or fail over a warning.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_FRONTEND_FLAGS_BUILDFLAGS_H
#define CUDALINT_FRONTEND_FLAGS_BUILDFLAGS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace cudalint {

struct BuildFlags {
  /// Flags for Clang's driver, with absolute paths.
  std::vector<std::string> Arguments;
  /// The architectures that the command names, as in "sm_80".
  std::vector<std::string> Targets;
  /// Where the command's own toolkit may be.
  std::string ToolkitRoot;
  /// Options that neither nvcc nor Clang knows.
  std::vector<std::string> Unknown;
  /// Whether the command compiles its file as CUDA.
  bool IsCuda = false;

  /// Adds flags that come later on a command line.
  void append(const BuildFlags &Later);
};

/// Reads flags of nvcc or Clang, in any mix, whose paths start at Folder.
llvm::Expected<BuildFlags> readFlags(llvm::ArrayRef<std::string> Flags,
                                     llvm::StringRef Folder);

/// Reads a whole command, compiler first, that compiles File in Folder.
llvm::Expected<BuildFlags> readCommand(llvm::ArrayRef<std::string> Command,
                                       llvm::StringRef File,
                                       llvm::StringRef Folder);

} // namespace cudalint

#endif // CUDALINT_FRONTEND_FLAGS_BUILDFLAGS_H
