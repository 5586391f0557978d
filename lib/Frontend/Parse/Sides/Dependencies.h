//===- Dependencies.h - What a difference in the source reaches -----------===//

#ifndef CUDALINT_FRONTEND_PARSE_SIDES_DEPENDENCIES_H
#define CUDALINT_FRONTEND_PARSE_SIDES_DEPENDENCIES_H

#include "Frontend/Parse/Sides/SourceSpans.h"
#include "clang/AST/Decl.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetVector.h"
#include <set>

namespace cudalint {

using DeclSet = llvm::SetVector<const clang::Decl *>;

/// Which of the user's declarations names which.
class Dependencies {
public:
  /// Roots, and all that they name at any depth. Host code does not go on into
  /// the kernels that it launches.
  DeclSet reachedFrom(DeclSet Roots, bool EnterKernels = true);

  /// Those of Functions whose meaning a change at one of Places can change: by
  /// their own text, or by a constant or a type that they use. Device code also
  /// changes with what it calls.
  DeclSet changedBy(const std::set<FileOffset> &Places,
                    llvm::ArrayRef<const clang::FunctionDecl *> Functions);

private:
  const DeclSet &namedBy(const clang::Decl *D);

  std::map<const clang::Decl *, DeclSet> Named;
};

} // namespace cudalint

#endif // CUDALINT_FRONTEND_PARSE_SIDES_DEPENDENCIES_H
