//===- NvccMacro.h - Takes the branches that are meant for nvcc -----------===//

#ifndef CUDALINT_FRONTEND_DIALECT_NVCCMACRO_H
#define CUDALINT_FRONTEND_DIALECT_NVCCMACRO_H

#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>

namespace cudalint {

/// Source with each `__NVCC__` in an `#if` respelled as Clang's `__CUDA__`;
/// nothing if there is none. Defining the macro would break the toolkit's
/// headers. Those, and any file with a branch for Clang, are left as they are.
std::optional<std::string> respellNvccMacro(llvm::StringRef Source);

} // namespace cudalint

#endif // CUDALINT_FRONTEND_DIALECT_NVCCMACRO_H
