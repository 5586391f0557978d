//===- TorchFixes.h - Edits in PyTorch's idiom ----------------------------===//

#ifndef CUDALINT_CHECKS_FIXITS_TORCHFIXES_H
#define CUDALINT_CHECKS_FIXITS_TORCHFIXES_H

#include "Checks/Base/UnitAnalysis.h"
#include "Checks/FixIts/EditPoints.h"
#include "Faults/Torch/TensorFaults.h"

namespace cudalint {

/// Puts the launches of F into the current stream, if they are all the work
/// that the function has outside of it.
Fix currentStreamFix(const TensorFault &F, Analysis &Unit);
/// These add a guard, or checks, at the start of the function.
Fix deviceGuardFix(const TensorFault &F, Analysis &Unit);
Fix contiguityFix(const TensorFault &F, Analysis &Unit);

/// Whether the unit has PyTorch's usual API, and not only its stable ABI.
bool hasAten(const clang::ASTContext &AST);
/// Adds an edit that includes Header, unless the file of Where has one of
/// Known. Returns false if there is no place for it.
bool includeHeader(Fix &Hints, llvm::StringRef Header,
                   llvm::ArrayRef<llvm::StringRef> Known,
                   clang::SourceLocation Where, Analysis &Unit);

} // namespace cudalint

#endif // CUDALINT_CHECKS_FIXITS_TORCHFIXES_H
