//===- Extension.h - The flags of a PyTorch extension ---------------------===//
//
// The project's `setup.py` is only read, and never run.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_FRONTEND_PROJECT_EXTENSION_H
#define CUDALINT_FRONTEND_PROJECT_EXTENSION_H

#include "Frontend/Flags/BuildFlags.h"

namespace cudalint {

/// Gives a file that includes PyTorch's headers what its builder would, unless
/// Flags already lead to them. Named is the user's choice of an installation,
/// or empty; it may be relative to the project.
llvm::Error addTorchFlags(llvm::StringRef File, llvm::StringRef Named,
                          BuildFlags &Flags);

} // namespace cudalint

#endif // CUDALINT_FRONTEND_PROJECT_EXTENSION_H
