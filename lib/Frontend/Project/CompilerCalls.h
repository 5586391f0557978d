//===- CompilerCalls.h - Finds the compiler in a build's command ----------===//
//
// Build tools write whole lines of the shell, as in
// `: && cd src && cmake -E env A=1 ccache nvcc -c a.cu > log && :`.
// Nothing of a line is ever run.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_FRONTEND_PROJECT_COMPILERCALLS_H
#define CUDALINT_FRONTEND_PROJECT_COMPILERCALLS_H

#include "Frontend/Project/ShellWords.h"

namespace cudalint {

struct CompilerCall {
  /// The working folder of the compiler.
  std::string Folder;
  /// The compiler, and then its flags.
  std::vector<std::string> Words;
  /// Why the flags cannot be known; empty if they can.
  std::string Failure;
};

/// The calls that compile File, if Line is run in Folder. Both paths are
/// absolute. There are none if the line links, copies or generates.
std::vector<CompilerCall> compilerCallsIn(const ShellLine &Line,
                                          llvm::StringRef File,
                                          llvm::StringRef Folder);

} // namespace cudalint

#endif // CUDALINT_FRONTEND_PROJECT_COMPILERCALLS_H
