//===- GridFix.h - Finds the division in a grid, and rounds it up ---------===//

#ifndef CUDALINT_CHECKS_FIXITS_GRIDFIX_H
#define CUDALINT_CHECKS_FIXITS_GRIDFIX_H

#include "Checks/Base/UnitAnalysis.h"
#include "Checks/FixIts/EditPoints.h"

namespace cudalint {

/// The integer division that gives the grid's extent on Axis, where only
/// conversions, `ceil` and variables that never change lie between it and the
/// launch; otherwise null. Function contains the launch.
const clang::BinaryOperator *gridDivision(const Launch &L, unsigned Axis,
                                          const clang::FunctionDecl *Function);

/// Turns `a / b` into `(a + b - 1) / b`, if the kernel keeps the threads from
/// `a` on away from memory, and no other run of the launch relies on the
/// remainder.
Fix roundUpFix(const clang::BinaryOperator &Division, const Launch &L,
               unsigned Axis, Analysis &Unit);

} // namespace cudalint

#endif // CUDALINT_CHECKS_FIXITS_GRIDFIX_H
