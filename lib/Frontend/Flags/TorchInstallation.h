//===- TorchInstallation.h - Finds PyTorch's headers ----------------------===//

#ifndef CUDALINT_FRONTEND_FLAGS_TORCHINSTALLATION_H
#define CUDALINT_FRONTEND_FLAGS_TORCHINSTALLATION_H

#include <llvm/ADT/StringRef.h>
#include <optional>
#include <string>
#include <vector>

namespace cudalint {

/// Whether ATen's headers lie in Folder.
bool holdsTorchHeaders(llvm::StringRef Folder);

/// The folder of those headers in an environment, in its `site-packages`, in
/// the package `torch` or in libtorch; Root may also be that folder itself.
std::optional<std::string> torchAt(llvm::StringRef Root);

/// The same in the active environment, in one of the project, or beside the
/// `python3` on the path. Nothing is run.
std::optional<std::string> findTorch(llvm::StringRef Project);

/// The other folders that an extension needs: the C++ API's, pybind11's and
/// Python's.
std::vector<std::string> foldersBeside(llvm::StringRef TorchHeaders);

} // namespace cudalint

#endif // CUDALINT_FRONTEND_FLAGS_TORCHINSTALLATION_H
