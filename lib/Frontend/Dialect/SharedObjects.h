//===- SharedObjects.h - Lets any object be __shared__ --------------------===//
//
// nvcc skips the constructor of a __shared__ object, and Clang rejects one that
// does work. Such an object is parsed again as a local variable with a mark,
// and made shared afterwards.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_FRONTEND_DIALECT_SHAREDOBJECTS_H
#define CUDALINT_FRONTEND_DIALECT_SHAREDOBJECTS_H

#include "llvm/ADT/StringRef.h"

namespace clang {
class ASTContext;
class Preprocessor;
class TagDecl;
} // namespace clang

namespace cudalint {

/// Spares cuda::barrier and its kin, which are meant for shared memory, that
/// second parse. Call this as each class is defined.
void allowInSharedMemory(clang::TagDecl &Defined);

/// Takes the place of "__shared__", and is as long. See compat/nvcc_device.h.
constexpr llvm::StringLiteral SharedObjectMacro = "__clShared";

void restoreSharedObjects(clang::ASTContext &AST, clang::Preprocessor &PP);

} // namespace cudalint

#endif // CUDALINT_FRONTEND_DIALECT_SHAREDOBJECTS_H
