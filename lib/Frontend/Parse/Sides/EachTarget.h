//===- EachTarget.h - Parses a unit for each side and target --------------===//

#ifndef CUDALINT_FRONTEND_PARSE_SIDES_EACHTARGET_H
#define CUDALINT_FRONTEND_PARSE_SIDES_EACHTARGET_H

#include "Frontend/Parse/LintAction.h"

namespace cudalint {

using ParseFunction =
    llvm::function_ref<UnitOutcome(const Unit &, const LintSettings &)>;

/// Calls Parse for the device's side of the newest target. It does so again for
/// the host's side, and for another target, only where `__CUDA_ARCH__` makes
/// the user's code differ there.
UnitOutcome parseEachTarget(const Unit &Work, const LintSettings &Settings,
                            RewritingFileSystem &Files, ParseFunction Parse);

} // namespace cudalint

#endif // CUDALINT_FRONTEND_PARSE_SIDES_EACHTARGET_H
