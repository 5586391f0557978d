//===- DialectPlugin.h - Makes each CUDA parse lenient where nvcc is ------===//
//
// Clang runs a registered plugin beside any action, so this one serves the
// command, the precompiled headers, the editor and stock clang-tidy alike.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_FRONTEND_DIALECT_DIALECTPLUGIN_H
#define CUDALINT_FRONTEND_DIALECT_DIALECTPLUGIN_H

#include "llvm/ADT/StringRef.h"

namespace cudalint {

/// Its arguments are those of insertTokens.
inline constexpr llvm::StringLiteral DialectPluginName = "cuda_lint_dialect";

/// Call this to have the plugin linked into a program.
void linkDialect();

} // namespace cudalint

#endif // CUDALINT_FRONTEND_DIALECT_DIALECTPLUGIN_H
