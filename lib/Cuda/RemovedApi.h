//===- RemovedApi.h - What CUDA 11, 12 and 13 took away -------------------===//

#ifndef CUDALINT_CUDA_REMOVEDAPI_H
#define CUDALINT_CUDA_REMOVEDAPI_H

#include "llvm/ADT/StringRef.h"
#include <string>

namespace cudalint {

/// A row of RemovedApi.def, which explains the kinds.
struct RemovedApi {
  enum Kind {
    Name,
    Header,
    Overload,
    Renamed,
    Replaced,
    Gained,
    Nullable,
    Lost,
    Warp,
  };

  Kind Is;
  llvm::StringLiteral Pattern;
  /// The major version of CUDA that removed it.
  unsigned Version;
  /// Advice, or a new name.
  llvm::StringLiteral Instead;
  /// The type of a parameter that was gained, or the name of one that was lost.
  llvm::StringLiteral Parameter = "";
  /// Where the new parameter is.
  unsigned Index = 0;
  /// How many arguments the new form needs.
  unsigned Fewest = 0;

  /// Whether the name is still there, with other parameters.
  bool isForm() const {
    return Is == Overload || Is == Gained || Is == Nullable || Is == Lost;
  }
  /// What to write in place of Spelling, as a sentence.
  std::string adviceFor(llvm::StringRef Spelling) const;
};

/// The row for a qualified name or for a header's path, or null.
const RemovedApi *removedApi(llvm::StringRef Spelling);

} // namespace cudalint

#endif // CUDALINT_CUDA_REMOVEDAPI_H
