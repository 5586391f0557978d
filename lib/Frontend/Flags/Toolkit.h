//===- Toolkit.h - Finds the headers of a CUDA toolkit --------------------===//

#ifndef CUDALINT_FRONTEND_FLAGS_TOOLKIT_H
#define CUDALINT_FRONTEND_FLAGS_TOOLKIT_H

#include "llvm/Support/Error.h"
#include <optional>
#include <string>

namespace cudalint {

struct Toolkit {
  /// The folder that holds cuda_runtime.h; empty for the stand-in headers.
  std::string Headers;
  unsigned Major = 0;
  unsigned Minor = 0;

  bool isStandIn() const { return Headers.empty(); }
};

/// The toolkit installed at Root, in NVIDIA's layout or in conda's.
std::optional<Toolkit> toolkitAt(llvm::StringRef Root);

/// The toolkit that --cuda-path names: a folder, or "none" for the stand-ins.
llvm::Expected<Toolkit> namedToolkit(llvm::StringRef CudaPath);

/// The toolkit that the environment leads to, or else the stand-ins.
Toolkit findToolkit();

/// Whether a folder holds the headers of some toolkit.
bool holdsToolkitHeaders(llvm::StringRef Folder);

} // namespace cudalint

#endif // CUDALINT_FRONTEND_FLAGS_TOOLKIT_H
