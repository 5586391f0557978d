//===- LaunchCheckFix.h - Adds the check that a launch lacks --------------===//

#ifndef CUDALINT_CHECKS_FIXITS_LAUNCHCHECKFIX_H
#define CUDALINT_CHECKS_FIXITS_LAUNCHCHECKFIX_H

#include "Checks/FixIts/EditPoints.h"
#include "Checks/Source/StatusCheckers.h"

namespace cudalint {

class LaunchCheckFix {
public:
  /// With SelfContained, each fix brings the headers that it needs. Otherwise
  /// the first in a file does, since clang-tidy would repeat them.
  LaunchCheckFix(Analysis &Unit, bool SelfContained)
      : Unit(Unit), Sources(Unit.AST.getSourceManager()),
        SelfContained(SelfContained) {}

  /// Checks Launch with Checker, or by hand where the project has none.
  Fix make(const clang::Stmt *Launch, const clang::FunctionDecl *Owner,
           const std::optional<StatusChecker> &Checker);

private:
  void findReads();
  bool isHandledSomewhere(const clang::Stmt *Launch);
  Fix checkByHand(const WholeStatement &Launch,
                  const clang::FunctionDecl *Owner);
  bool canInclude(const clang::FunctionDecl *Owner,
                  clang::SourceLocation Where) const;

  Analysis &Unit;
  const clang::SourceManager &Sources;
  const bool SelfContained;
  llvm::DenseSet<clang::FileID> HaveHeaders;
  /// The calls that read the last error, and the statuses that are used.
  std::map<const EntryPoint *, std::vector<const Status *>> Reads;
  llvm::DenseSet<Term> Used;
  bool HasReads = false;
  StatementFinder Statements;
};

} // namespace cudalint

#endif // CUDALINT_CHECKS_FIXITS_LAUNCHCHECKFIX_H
