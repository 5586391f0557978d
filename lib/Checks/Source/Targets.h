//===- Targets.h - The GPUs that a unit is meant for ----------------------===//

#ifndef CUDALINT_CHECKS_SOURCE_TARGETS_H
#define CUDALINT_CHECKS_SOURCE_TARGETS_H

#include "Cuda/Architectures.h"
#include "Cuda/Program.h"
#include "llvm/Support/Error.h"

namespace clang {
class PreprocessorOptions;
} // namespace clang

namespace cudalint {

/// The limits of a list such as "sm_75,sm_90" or "any"; none for an empty one.
llvm::Expected<std::vector<Limits>> targetsNamed(llvm::StringRef List);

/// The limits of the compile command's targets, or else those of any GPU.
std::vector<Limits>
targetsCompiledFor(const clang::PreprocessorOptions &Options);

} // namespace cudalint

#endif // CUDALINT_CHECKS_SOURCE_TARGETS_H
