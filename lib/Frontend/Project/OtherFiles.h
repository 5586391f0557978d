//===- OtherFiles.h - What the rest of a project says of a finding --------===//
//
// A unit that only offers functions cannot see their callers. Its findings come
// with provisos, and those that a caller in another file refutes are withdrawn.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_FRONTEND_PROJECT_OTHERFILES_H
#define CUDALINT_FRONTEND_PROJECT_OTHERFILES_H

#include "Frontend/Project/Plan.h"
#include "llvm/ADT/ArrayRef.h"

namespace cudalint {

/// The files and folders in which callers are sought: those that were named,
/// or else the tree that the units lie in.
std::vector<std::string> scopeOf(const Request &Asked, const Plan &Whole);

/// Scope is read only if a finding has a proviso.
void withdrawRefuted(llvm::MutableArrayRef<UnitResult> Results,
                     llvm::ArrayRef<std::string> Scope);

} // namespace cudalint

#endif // CUDALINT_FRONTEND_PROJECT_OTHERFILES_H
