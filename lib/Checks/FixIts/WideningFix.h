//===- WideningFix.h - Makes an operation compute in 64 bits --------------===//

#ifndef CUDALINT_CHECKS_FIXITS_WIDENINGFIX_H
#define CUDALINT_CHECKS_FIXITS_WIDENINGFIX_H

#include "clang/AST/ASTContext.h"
#include "clang/Basic/Diagnostic.h"

namespace cudalint {

/// The edits that cast the first operand of Operation, which is in Function.
/// There are none unless the result stays wide up to where it is used.
llvm::SmallVector<clang::FixItHint, 2>
wideningFix(const clang::Stmt *Operation, const clang::FunctionDecl *Function,
            const clang::ASTContext &AST);

} // namespace cudalint

#endif // CUDALINT_CHECKS_FIXITS_WIDENINGFIX_H
