//===- RemovedFields.h - Gives cudaDeviceProp its old fields back ---------===//

#ifndef CUDALINT_FRONTEND_DIALECT_REMOVEDFIELDS_H
#define CUDALINT_FRONTEND_DIALECT_REMOVEDFIELDS_H

#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>

namespace cudalint {

/// The text of a toolkit's driver_types.h with the fields that CUDA 13 took
/// from cudaDeviceProp; nothing if it has them all. Lines keep their numbers.
std::optional<std::string> restoreRemovedFields(llvm::StringRef DriverTypes);

} // namespace cudalint

#endif // CUDALINT_FRONTEND_DIALECT_REMOVEDFIELDS_H
