//===- RenameFix.h - Writes one library name for another ------------------===//

#ifndef CUDALINT_CHECKS_FIXITS_RENAMEFIX_H
#define CUDALINT_CHECKS_FIXITS_RENAMEFIX_H

#include "Checks/Base/UnitAnalysis.h"
#include "Checks/FixIts/EditPoints.h"

namespace cudalint {

/// No edit if the program has taken New for something of its own at that place.
clang::FixItHint renameFix(clang::CharSourceRange Old, llvm::StringRef New,
                           Analysis &Unit);

} // namespace cudalint

#endif // CUDALINT_CHECKS_FIXITS_RENAMEFIX_H
