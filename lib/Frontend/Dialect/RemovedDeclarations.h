//===- RemovedDeclarations.h - Lets a parse see what CUDA removed ---------===//
//
// The declarations are in share/cuda-lint/compat/removed/. Those of a library
// are added to its own header, so they cost nothing where it is not used, and
// come with it by whatever path it is found.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_FRONTEND_DIALECT_REMOVEDDECLARATIONS_H
#define CUDALINT_FRONTEND_DIALECT_REMOVEDDECLARATIONS_H

#include "Report/Finding.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>
#include <vector>

namespace cudalint {

/// The text of the file at Path with what it has lost; nothing if it is no such
/// header.
std::optional<std::string> restoreRemovedApis(llvm::StringRef Path,
                                              llvm::StringRef Text);

/// Adds flags that leave out those of the declarations that are involved in the
/// errors of a parse with Flags. Returns whether it has added any.
bool leaveOutClashes(llvm::ArrayRef<Finding> Findings,
                     std::vector<std::string> &Flags);

} // namespace cudalint

#endif // CUDALINT_FRONTEND_DIALECT_REMOVEDDECLARATIONS_H
