//===- InlineAssembly.h - Makes PTX's registers pass in asm ---------------===//

#ifndef CUDALINT_FRONTEND_DIALECT_INLINEASSEMBLY_H
#define CUDALINT_FRONTEND_DIALECT_INLINEASSEMBLY_H

#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>

namespace cudalint {

/// Source with the single '%' of registers like "%laneid" in asm statements
/// blanked, which nvcc takes as text and Clang as a bad operand; nothing if
/// there is none. Source must end before a null character.
std::optional<std::string> blankRegisterSigns(llvm::StringRef Source);

} // namespace cudalint

#endif // CUDALINT_FRONTEND_DIALECT_INLINEASSEMBLY_H
