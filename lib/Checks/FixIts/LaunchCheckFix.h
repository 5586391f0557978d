//===- LaunchCheckFix.h - Adds the check that a launch lacks --------------===//

#ifndef CUDALINT_CHECKS_FIXITS_LAUNCHCHECKFIX_H
#define CUDALINT_CHECKS_FIXITS_LAUNCHCHECKFIX_H

#include "Checks/FixIts/EditPoints.h"
#include "Checks/Source/StatusCheckers.h"

namespace cudalint {

class LaunchCheckFix {
public:
  explicit LaunchCheckFix(const clang::ASTContext &AST)
      : Sources(AST.getSourceManager()), Language(AST.getLangOpts()) {}

  /// Checks Launch with Checker, or by hand where the project has none.
  Fix make(const clang::Stmt *Launch, const clang::FunctionDecl *Owner,
           const std::optional<StatusChecker> &Checker);

private:
  void includeHeaders(clang::SourceLocation Where, Fix &Hints);

  const clang::SourceManager &Sources;
  const clang::LangOptions &Language;
  llvm::DenseSet<clang::FileID> HaveHeaders;
  StatementFinder Statements;
};

} // namespace cudalint

#endif // CUDALINT_CHECKS_FIXITS_LAUNCHCHECKFIX_H
