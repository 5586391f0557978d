//===- RemovedApi.h - What CUDA 12 and 13 took away -----------------------===//

#ifndef CUDALINT_CUDA_REMOVEDAPI_H
#define CUDALINT_CUDA_REMOVEDAPI_H

#include "llvm/ADT/StringRef.h"
#include <optional>

namespace cudalint {

struct RemovedApi {
  enum Kind {
    /// A function or a type.
    Name,
    /// Only an overload is gone, which just our own headers declare.
    Overload,
    /// A function that has gained a parameter of a type that Instead names.
    Signature,
    /// A member of cudaDeviceProp.
    Field,
    /// A warp function without a mask, gone from sm_70 on.
    Warp,
    /// A type in the namespace cub.
    Cub,
  };

  /// A '*' at the end stands for any rest.
  llvm::StringLiteral Spelling;
  Kind Is;
  /// The major version of CUDA that removed it.
  unsigned Version;
  llvm::StringLiteral Instead;
  /// Whether Instead is a plain new name.
  bool IsRenamed = false;
  /// Where a null argument turns a call into one of the new signature.
  std::optional<unsigned> NullArgument = std::nullopt;
};

const RemovedApi *removedApi(llvm::StringRef Name);

} // namespace cudalint

#endif // CUDALINT_CUDA_REMOVEDAPI_H
