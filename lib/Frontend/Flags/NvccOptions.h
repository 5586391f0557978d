//===- NvccOptions.h - The options of nvcc, as a table --------------------===//

#ifndef CUDALINT_FRONTEND_FLAGS_NVCCOPTIONS_H
#define CUDALINT_FRONTEND_FLAGS_NVCCOPTIONS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace cudalint {

struct NvccOption {
  enum class Takes {
    Nothing,
    /// One value, after a space or '='.
    Value,
    /// Values with commas between them.
    List,
  };

  enum class Means {
    /// The option has no bearing on the parse.
    Nothing,
    /// Clang's flag ForClang, with the value joined to it.
    ClangFlag,
    /// Clang's flag ForClang, if the value is When.
    ClangFlagIf,
    /// The same, after all other flags.
    LastClangFlagIf,
    HostFlags,
    OptionsFile,
    Targets,
    Language,
  };

  llvm::StringRef Long;
  llvm::StringRef Short;
  Takes Argument = Takes::Nothing;
  Means Meaning = Means::Nothing;
  llvm::StringRef ForClang = "";
  llvm::StringRef When = "";
};

llvm::ArrayRef<NvccOption> nvccOptions();

} // namespace cudalint

#endif // CUDALINT_FRONTEND_FLAGS_NVCCOPTIONS_H
