//===- TrackedFiles.h - The files that git tracks -------------------------===//

#ifndef CUDALINT_FRONTEND_PROJECT_TRACKEDFILES_H
#define CUDALINT_FRONTEND_PROJECT_TRACKEDFILES_H

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Error.h"

namespace cudalint {

/// The paths of the files in the index of the checkout at Top, and of the
/// folders that hold them. Git's rules for ignoring do not apply to these.
llvm::Expected<llvm::StringSet<>> trackedPaths(llvm::StringRef Top);

} // namespace cudalint

#endif // CUDALINT_FRONTEND_PROJECT_TRACKEDFILES_H
