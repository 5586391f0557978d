//===- Sides.h - Code that host and device see differently ----------------===//
//
// A parse sees a unit as one side does. A program that has compared both sides
// tells the analysis the outcome by marks in the AST.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_CUDA_SIDES_H
#define CUDALINT_CUDA_SIDES_H

#include "clang/AST/DeclBase.h"

namespace cudalint {

enum class SideMark {
  /// On the unit: both sides were compared, so the marks below are complete.
  Compared,
  /// On a function: `__CUDA_ARCH__` makes it another one on the other side.
  Differs,
  /// On a function in the device's parse: host code that this parse does not
  /// see rightly may call or launch it.
  LeftToHost,
  /// On a function: this side has an error in it, and Clang may have dropped a
  /// statement without a trace.
  HasError,
};

void addMark(const clang::Decl *D, SideMark Mark);
bool hasMark(const clang::Decl *D, SideMark Mark);

} // namespace cudalint

#endif // CUDALINT_CUDA_SIDES_H
