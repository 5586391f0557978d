//===- StockFlags.h - Lets stock clang-tidy take a build's commands -------===//
//
// .clang-tidy names the words to drop from each command, and a folder in which
// Clang looks for more flags. That folder is relative to where a command runs,
// so the paths of one machine stay in its build, out of .clang-tidy.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_SETUP_STOCKFLAGS_H
#define CUDALINT_SETUP_STOCKFLAGS_H

#include "Frontend/Flags/BuildFlags.h"
#include "Frontend/Flags/Toolkit.h"
#include "clang/Tooling/CompilationDatabase.h"
#include <map>

namespace cudalint {

inline constexpr llvm::StringLiteral StockFlagsFolder = ".cuda-lint";

struct StockFlags {
  /// The words of nvcc's commands that Clang would reject or misread.
  std::vector<std::string> Removed;
  /// Clang's configuration files: the text for each path.
  std::map<std::string, std::string> Files;
};

/// Named is the toolkit for every command, if the user has chosen one. All of
/// them get Extra.
llvm::Expected<StockFlags>
stockFlagsFor(llvm::ArrayRef<clang::tooling::CompileCommand> Commands,
              const std::optional<Toolkit> &Named, const BuildFlags &Extra);

} // namespace cudalint

#endif // CUDALINT_SETUP_STOCKFLAGS_H
