//===- SideComparison.h - What host and device see differently ------------===//

#ifndef CUDALINT_FRONTEND_PARSE_SIDES_SIDECOMPARISON_H
#define CUDALINT_FRONTEND_PARSE_SIDES_SIDECOMPARISON_H

#include "Frontend/Parse/Sides/OwnTokens.h"
#include "llvm/ADT/StringSet.h"
#include <set>

namespace clang {
class ASTContext;
} // namespace clang

namespace cudalint {

/// What the parse of the device's side has learnt, for the parses after it.
struct SideComparison {
  MacroUses Uses;
  /// The user's code as the device sees it; empty if that is as everyone does.
  OwnTokens Tokens;
  /// Libraries that are found with -I, whose code is never analysed.
  RangeSet Libraries;
  DeviceBodies Bodies;
  /// Where the host sees other code.
  std::set<FileOffset> Differences;
  /// Whether that can change what the host does with CUDA.
  bool NeedsHostParse = false;
  /// Whether the host's parse sees all device code as the device does.
  bool HostSeesKernels = true;
  /// The kernels with a launch that only the host's parse sees rightly.
  llvm::StringSet<> KernelsLeftToHost;
  /// Whether a kernel and its launch are seen rightly by no one parse.
  bool LosesLaunch = false;
  /// The host functions on which only the host's parse may speak.
  std::vector<DeclSpan> LeftToHost;
};

/// Completes Sides, whose Uses the parse has recorded, and marks the device's
/// AST. Call it before the checks.
void compareSides(clang::ASTContext &AST, const Unit &Work,
                  RewritingFileSystem &Files, bool HostGetsDeviceBodies,
                  SideComparison &Sides);

/// Takes from the host's AST the device code that is not as the device sees it.
void markHostSide(clang::ASTContext &AST, SideComparison &Sides);

} // namespace cudalint

#endif // CUDALINT_FRONTEND_PARSE_SIDES_SIDECOMPARISON_H
