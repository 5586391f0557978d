//===- CompilationDatabase.h - The CUDA commands of a compilation database ===//

#ifndef CUDALINT_FRONTEND_PROJECT_COMPILATIONDATABASE_H
#define CUDALINT_FRONTEND_PROJECT_COMPILATIONDATABASE_H

#include "Frontend/Flags/BuildFlags.h"
#include <optional>
#include <set>

namespace clang::tooling {
struct CompileCommand;
} // namespace clang::tooling

namespace cudalint {

struct DatabaseEntry {
  /// The absolute path as the database spells it, and the real one.
  std::string File, RealFile;
  BuildFlags Flags;
  /// Why the command could not be read; empty if it could.
  std::string Failure;
};

struct Database {
  std::string Path;
  /// A file has one entry for each set of flags that parses differently.
  std::vector<DatabaseEntry> Entries;
  /// The real paths of the files that have a command which is not for CUDA.
  std::set<std::string> OtherFiles;
  /// The first command of each C or C++ file among those.
  std::vector<DatabaseEntry> HostEntries;
};

/// Every call of a compiler in the compile_commands.json at Path, with absolute
/// paths and without what the build has written around it.
llvm::Expected<std::vector<clang::tooling::CompileCommand>>
readCommands(llvm::StringRef Path);

/// Reads a compile_commands.json, given by its path or by its folder.
llvm::Expected<Database> loadDatabase(llvm::StringRef Path);

/// The compile_commands.json for the sources in Folder: in it, in a folder
/// above it in the same checkout, or in a build folder of one of those.
std::optional<std::string> findDatabase(llvm::StringRef Folder);

} // namespace cudalint

#endif // CUDALINT_FRONTEND_PROJECT_COMPILATIONDATABASE_H
