//===- RemovedUses.h - Finds the uses of what CUDA removed ----------------===//

#ifndef CUDALINT_CUDA_REMOVEDUSES_H
#define CUDALINT_CUDA_REMOVEDUSES_H

#include "Cuda/Program.h"
#include "Cuda/RemovedApi.h"

namespace cudalint {

struct RemovedUse {
  const RemovedApi *Api;
  /// With its namespace or class; for a header, its path.
  std::string Name;
  clang::SourceLocation Where;
  /// Whether the toolkit lacks it, so that the declaration is one of ours.
  bool IsGone;
  /// The call, if the function is called.
  const clang::CallExpr *Call = nullptr;
};

/// The uses of declarations. One may come several times, as in a template's
/// instantiations. A call comes before the name in it.
std::vector<RemovedUse> removedUses(const clang::ASTContext &AST,
                                    const Program &Code);

} // namespace cudalint

#endif // CUDALINT_CUDA_REMOVEDUSES_H
