//===- DirectionFix.h - Repairs the kind or the pointers of a copy --------===//

#ifndef CUDALINT_CHECKS_FIXITS_DIRECTIONFIX_H
#define CUDALINT_CHECKS_FIXITS_DIRECTIONFIX_H

#include "Checks/Base/UnitAnalysis.h"
#include "Checks/FixIts/EditPoints.h"
#include "Checks/Source/CopyOperands.h"

namespace cudalint {

/// Makes the copy C go the way that was Meant: by another kind, or by
/// exchanging the pointers if the kind says so already. Agrees tells whether
/// another run of the same call needs the same.
Fix directionFix(
    const Copy &C, CopyDirection Given, CopyDirection Meant, Analysis &Unit,
    llvm::function_ref<bool(const EntryPoint &, const Copy &)> Agrees);

/// Removes the `&`, if it is wrong in every run of the call.
Fix removeAddressOf(const Copy &C, const OwnAddress &Own, Analysis &Unit);

} // namespace cudalint

#endif // CUDALINT_CHECKS_FIXITS_DIRECTIONFIX_H
