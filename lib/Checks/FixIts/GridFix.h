//===- GridFix.h - Finds the division in a grid, and rounds it up ---------===//

#ifndef CUDALINT_CHECKS_FIXITS_GRIDFIX_H
#define CUDALINT_CHECKS_FIXITS_GRIDFIX_H

#include "Trace/Events.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"

namespace cudalint {

/// The integer division that gives the grid's extent on Axis, where only
/// conversions, `ceil` and variables that never change lie between it and the
/// launch; otherwise null. Function contains the launch.
const clang::BinaryOperator *gridDivision(const Launch &L, unsigned Axis,
                                          const clang::FunctionDecl *Function);

/// The edits that turn `a / b` into `(a + b - 1) / b`; none inside a macro.
llvm::SmallVector<clang::FixItHint, 2>
roundUpFix(const clang::BinaryOperator &Division, const clang::ASTContext &AST);

} // namespace cudalint

#endif // CUDALINT_CHECKS_FIXITS_GRIDFIX_H
