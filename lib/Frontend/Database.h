//===- Database.h - The CUDA commands of a compilation database -----------===//

#ifndef CUDALINT_FRONTEND_DATABASE_H
#define CUDALINT_FRONTEND_DATABASE_H

#include "Frontend/BuildFlags.h"
#include <optional>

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
};

/// Reads a compile_commands.json, given by its path or by its folder.
llvm::Expected<Database> loadDatabase(llvm::StringRef Path);

/// The compile_commands.json for the sources in Folder: in it, in a folder
/// above it in the same checkout, or in a build folder of one of those.
std::optional<std::string> findDatabase(llvm::StringRef Folder);

} // namespace cudalint

#endif // CUDALINT_FRONTEND_DATABASE_H
