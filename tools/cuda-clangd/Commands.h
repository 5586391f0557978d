//===- Commands.h - Compile commands on their way through clangd ----------===//
//
// clangd reads every command as Clang's, and would drop parts of nvcc's. So it
// gets a translated database, applies the user's .clangd to that, and the
// result is read again as cuda-lint would read it.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_CLANGD_COMMANDS_H
#define CUDALINT_CLANGD_COMMANDS_H

#include "Frontend/Project/Unit.h"

namespace cudalint {

/// The text of the compile_commands.json at Path, with nvcc's commands spelled
/// as Clang's. A command that cannot be read stays as it is.
llvm::Expected<std::string> translateDatabase(llvm::StringRef Path);

/// Nothing unless the command, which ends in its file, is for CUDA.
std::optional<Unit> cudaUnitOf(llvm::ArrayRef<std::string> Command,
                               llvm::StringRef Folder);

/// The command for Clang's driver, with the file.
std::vector<std::string> editorCommand(const Unit &Work);

} // namespace cudalint

#endif // CUDALINT_CLANGD_COMMANDS_H
