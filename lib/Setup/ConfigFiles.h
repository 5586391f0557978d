//===- ConfigFiles.h - What each configuration file needs -----------------===//
//
// Each file gets what it lacks, and a phrase says what that was. A setting of
// the user's is never overruled.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_SETUP_CONFIGFILES_H
#define CUDALINT_SETUP_CONFIGFILES_H

#include "Setup/YamlText.h"

namespace cudalint {

/// What was found out about a project.
struct ProjectFacts {
  /// The folder of its compilation database, from its top; empty for none.
  std::string Build;
  /// Whether the user named the build.
  bool BuildIsNamed = false;
  /// The value for GpuArch; empty to leave the targets to each command.
  std::string Targets;
  bool TargetsAreNamed = false;
  std::string CheckingMacro;
  std::vector<std::string> RemovedWords;
  /// Whether a folder above has a .clang-tidy.
  bool HasParentConfig = false;
};

using Phrases = std::vector<std::string>;

struct ConfigFile {
  llvm::StringRef Name;
  llvm::Expected<Phrases> (*Add)(YamlText &, const ProjectFacts &);

  /// Calls Add, and fails unless what it added can be read back.
  llvm::Expected<Phrases> complete(YamlText &File,
                                   const ProjectFacts &Project) const;
};

llvm::ArrayRef<ConfigFile> configFiles();

/// A .clang-tidy, at the same size, in which a GpuArch that init has found no
/// longer counts; nothing if it has none.
std::optional<std::string> hideFoundTargets(llvm::StringRef Text);

} // namespace cudalint

#endif // CUDALINT_SETUP_CONFIGFILES_H
