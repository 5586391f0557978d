//===- ParseCommand.h - The command with which Clang parses a unit --------===//

#ifndef CUDALINT_FRONTEND_FLAGS_PARSECOMMAND_H
#define CUDALINT_FRONTEND_FLAGS_PARSECOMMAND_H

#include "Frontend/Project/Unit.h"

namespace cudalint {

inline constexpr const char *MachineHeaderFolders[] = {
    "/usr/local/include", "/usr/include", "/usr/include/x86_64-linux-gnu",
    "/usr/include/aarch64-linux-gnu"};

/// The architecture to parse for: the newest target, as far as Clang knows it.
std::string parseArchitecture(llvm::ArrayRef<std::string> Targets);

/// The flag that tells the checks all targets, or that there is none, in a
/// program that cannot set the option GpuArch for each file.
std::string targetListFlag(llvm::ArrayRef<std::string> Targets);

/// The folders in which the CUDA headers of a parse are.
std::vector<std::string> cudaHeaderFolders(const Toolkit &Cuda);

/// The header that each parse starts with.
std::string preludeHeader(const Toolkit &Cuda);

/// The command line for Clang's driver, without the file.
std::vector<std::string> parseCommand(const Unit &Work);

} // namespace cudalint

#endif // CUDALINT_FRONTEND_FLAGS_PARSECOMMAND_H
