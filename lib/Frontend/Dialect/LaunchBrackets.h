//===- LaunchBrackets.h - Joins the brackets of "<< <" and ">> >" ---------===//

#ifndef CUDALINT_FRONTEND_DIALECT_LAUNCHBRACKETS_H
#define CUDALINT_FRONTEND_DIALECT_LAUNCHBRACKETS_H

#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>

namespace cudalint {

/// Source with the brackets of its launches written without spaces, which nvcc
/// allows and Clang does not; nothing if none has any. Every other token keeps
/// its offset. Source must end before a null character.
std::optional<std::string> joinLaunchBrackets(llvm::StringRef Source);

} // namespace cudalint

#endif // CUDALINT_FRONTEND_DIALECT_LAUNCHBRACKETS_H
