//===- KnownNames.h - Tells our checks and options from typos -------------===//

#ifndef CUDALINT_FRONTEND_PROJECT_KNOWNNAMES_H
#define CUDALINT_FRONTEND_PROJECT_KNOWNNAMES_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace cudalint {

/// The names of the checks that the globs enable, sorted.
std::vector<std::string> enabledChecks(llvm::StringRef Globs);

/// The globs in a list such as that of `Checks`.
llvm::SmallVector<llvm::StringRef> splitGlobs(llvm::StringRef Globs);

/// Whether a glob is meant for our checks, even if it is misspelt.
bool isOurGlob(llvm::StringRef Glob);

/// The same for a key of `CheckOptions`.
bool isOurOption(llvm::StringRef Key);

/// Fails on a glob that fits no check of ours, nor a module of clang-tidy.
llvm::Error validateChecks(llvm::StringRef Globs);

/// Fails on a key that no check of ours reads.
llvm::Error validateOption(llvm::StringRef Key);

} // namespace cudalint

#endif // CUDALINT_FRONTEND_PROJECT_KNOWNNAMES_H
