//===- SymbolFixes.h - Rewrites a misuse to the symbol functions ----------===//

#ifndef CUDALINT_CHECKS_FIXITS_SYMBOLFIXES_H
#define CUDALINT_CHECKS_FIXITS_SYMBOLFIXES_H

#include "Checks/Base/UnitAnalysis.h"
#include "Checks/FixIts/EditPoints.h"
#include "Checks/Source/StatusCheckers.h"
#include "Cuda/HostUses.h"

namespace cudalint {

/// The fix for a direct use of a whole variable, where the rewrite is sure.
Fix symbolFix(const HostUse &Use, StatusCheckers &Checkers, Analysis &Unit);

} // namespace cudalint

#endif // CUDALINT_CHECKS_FIXITS_SYMBOLFIXES_H
