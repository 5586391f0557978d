//===- DirectionFix.h - Repairs the kind or the pointers of a copy --------===//

#ifndef CUDALINT_CHECKS_FIXITS_DIRECTIONFIX_H
#define CUDALINT_CHECKS_FIXITS_DIRECTIONFIX_H

#include "Checks/FixIts/EditPoints.h"
#include "Checks/Source/CopyOperands.h"

namespace cudalint {

/// Gives the call another kind, where it names one or leaves it to the default.
Fix replaceKind(const clang::CallExpr *Call, CopyDirection Kind,
                const clang::ASTContext &AST);

/// Exchanges the destination and the source of a plain copy.
Fix swapPointers(const clang::CallExpr *Call, const clang::ASTContext &AST);

/// Removes the `&`.
Fix removeAddressOf(const clang::UnaryOperator *AddressOf,
                    const clang::ASTContext &AST);

} // namespace cudalint

#endif // CUDALINT_CHECKS_FIXITS_DIRECTIONFIX_H
