//===- ShadowUses.h - Every misuse of a device variable's shadow ----------===//
//
// Joins the misuses that one expression shows with those that only the trace
// does: through pointers, references, wrappers and structs.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_CHECKS_SOURCE_SHADOWUSES_H
#define CUDALINT_CHECKS_SOURCE_SHADOWUSES_H

#include "Checks/Base/UnitAnalysis.h"
#include "Cuda/HostUses.h"

namespace cudalint {

struct ShadowUse : HostUse {
  /// Where the trace saw an indirect use; null for a direct one.
  const Event *Seen = nullptr;
  /// The kernel that is passed the variable, if that is known.
  const clang::FunctionDecl *Kernel = nullptr;
  /// For a read: its value goes on to a kernel.
  bool FeedsKernel = false;
};

/// The direct uses in the order of each function, then the indirect ones.
std::vector<ShadowUse> findShadowUses(Analysis &Unit);

} // namespace cudalint

#endif // CUDALINT_CHECKS_SOURCE_SHADOWUSES_H
