//===- EditPoints.h - Where a fix-it may edit or add a statement ----------===//

#ifndef CUDALINT_CHECKS_FIXITS_EDITPOINTS_H
#define CUDALINT_CHECKS_FIXITS_EDITPOINTS_H

#include "Cuda/Recognizers.h"
#include "clang/AST/ParentMap.h"
#include "clang/Basic/Diagnostic.h"
#include <map>

namespace cudalint {

/// The edits of one fix; empty where there is none.
using Fix = llvm::SmallVector<clang::FixItHint, 4>;

/// The characters of S in its file. Invalid inside the body of a macro, and
/// across a directive, where an edit's two ends may be in different branches.
clang::CharSourceRange fileRangeOf(const clang::Stmt *S,
                                   const clang::ASTContext &AST);

/// The same for a part of Call. Invalid too if a macro makes the call, since it
/// may use its arguments for something else as well.
clang::CharSourceRange fileRangeIn(const clang::CallExpr *Call,
                                   const clang::Stmt *Part,
                                   const clang::ASTContext &AST);

/// With its comments and line ends.
llvm::StringRef textOf(clang::CharSourceRange Range,
                       const clang::ASTContext &AST);

/// Whether E is in a template, and may have another type in another
/// instantiation.
bool hasDependentType(const clang::Expr *E, const clang::FunctionDecl *Owner);

/// An expression that is a whole statement, written outside any macro's body.
struct WholeStatement {
  clang::SourceLocation Begin;
  /// The ends of the expression and of its semicolon.
  clang::SourceLocation ExpressionEnd, End;
  /// It is the body of a branch or a loop, without braces.
  bool IsBareBody;
};

/// Keeps what it has learnt about a function, which may have many findings.
class StatementFinder {
public:
  std::optional<WholeStatement>
  asWholeStatement(const clang::Stmt *S, const clang::FunctionDecl *Owner);

private:
  std::map<const clang::FunctionDecl *, clang::ParentMap> Known;
};

/// "\r\n" or "\n", as the line of Where ends.
llvm::StringRef lineEndAt(clang::SourceLocation Where,
                          const clang::SourceManager &Sources);

/// Adds Lines after a statement, with its indentation and any braces needed.
Fix insertAfter(const WholeStatement &Statement,
                llvm::ArrayRef<std::string> Lines,
                const clang::SourceManager &Sources);

} // namespace cudalint

#endif // CUDALINT_CHECKS_FIXITS_EDITPOINTS_H
