//===- Setup.h - Sets a project up for clang-tidy, clangd, pre-commit -----===//

#ifndef CUDALINT_SETUP_SETUP_H
#define CUDALINT_SETUP_SETUP_H

#include "Frontend/Flags/Toolkit.h"
#include <vector>

namespace cudalint {

struct SetupRequest {
  /// The project's top, as an absolute path.
  std::string Folder;
  /// The database or its folder; empty to look for one.
  std::string BuildPath;
  /// A list with commas that stands in for the build's; empty for none.
  std::string Targets;
  std::optional<Toolkit> Cuda;
  /// Empty unless the user has named an installation of PyTorch.
  std::string TorchPath = {};
};

struct SetupChange {
  std::string Path, Text;
  bool IsNew = false;
  /// A phrase for each thing that was added.
  std::vector<std::string> Reasons;
};

struct Setup {
  /// Empty if the project is set up.
  std::vector<SetupChange> Changes;
  std::vector<std::string> Notes;
};

/// Writes nothing, so that one broken file leaves all of them as they are.
llvm::Expected<Setup> planSetup(const SetupRequest &Asked);

} // namespace cudalint

#endif // CUDALINT_SETUP_SETUP_H
