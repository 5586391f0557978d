//===- NvccCommand.h - Spells nvcc's flags as Clang's ---------------------===//

#ifndef CUDALINT_FRONTEND_FLAGS_NVCCCOMMAND_H
#define CUDALINT_FRONTEND_FLAGS_NVCCCOMMAND_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace cudalint {

/// Clang's spelling of nvcc's flags. Words that nvcc does not know are passed
/// on, as nvcc forwards them to the host compiler. Files of options are read
/// from Folder.
llvm::Expected<std::vector<std::string>>
translateNvccFlags(llvm::ArrayRef<std::string> Flags, llvm::StringRef Folder);

/// The flags of GCC or Clang, with each "@FILE" replaced by its words.
llvm::Expected<std::vector<std::string>>
expandResponseFiles(llvm::ArrayRef<std::string> Flags, llvm::StringRef Folder);

} // namespace cudalint

#endif // CUDALINT_FRONTEND_FLAGS_NVCCCOMMAND_H
