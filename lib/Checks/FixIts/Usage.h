//===- Usage.h - Every use of the code that a fix would edit --------------===//
//
// A finding needs one run that fails, but its fix must suit all runs. A fix
// holds its condition against the runs in the trace, and asks here whether
// there can be others.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_CHECKS_FIXITS_USAGE_H
#define CUDALINT_CHECKS_FIXITS_USAGE_H

#include "Checks/Base/UnitAnalysis.h"
#include "Checks/Source/RawSource.h"
#include "Checks/Source/Scopes.h"

namespace cudalint {

class Usage {
public:
  /// The one that the fixes of a unit share, made on first use.
  static Usage &of(Analysis &Unit);
  explicit Usage(Analysis &Unit)
      : Text(Unit.AST), Solver(Unit.trace().Terms), Unit(Unit),
        Sources(Unit.AST.getSourceManager()) {}

  const RawSource Text;
  Scopes Names;
  /// Apart from the finders', so that a fix takes none of their steps.
  Search Solver;

  /// The events at the place of S, in every call, turn and instantiation.
  template <typename Kind>
  std::vector<const Kind *> runsOf(const clang::Stmt *S) {
    std::vector<const Kind *> Runs;
    for (const auto &[Entry, Order] : eventsAt(S))
      if (const Kind *Run = Entry->template at<Kind>(Order))
        Runs.push_back(Run);
    return Runs;
  }
  using Occurrence = std::pair<const EntryPoint *, unsigned>;
  llvm::ArrayRef<Occurrence> eventsAt(const clang::Stmt *S);

  /// Whether the trace has every call or launch of every instantiation of F.
  bool isAlwaysTraced(const clang::FunctionDecl *F);
  /// Whether the trace has every run of a call, and its arguments are the same
  /// in every build.
  bool isAlwaysTraced(const clang::CallExpr *Call);

  /// Whether the AST has every use of D: none is in another unit, in a branch
  /// that the preprocessor skipped or in a template that is not instantiated.
  bool isAlwaysSeen(const clang::NamedDecl *D);

  /// Whether no conditional can change F, or a function that it calls.
  bool isSameInEveryBuild(const clang::FunctionDecl *F);

private:
  struct Reference {
    /// Null where the function is named but not called.
    const clang::Stmt *Call;
    const clang::FunctionDecl *Owner;
  };

  void survey();
  void survey(const clang::Stmt *Code, const clang::FunctionDecl *Owner);
  void see(clang::SourceLocation Where);
  bool isOwn(const clang::Decl *D) const;
  bool areMentionsSeen(llvm::StringRef Name, clang::SourceRange Within,
                       llvm::StringSet<> &Asked) const;
  bool hasSettledArguments(const clang::Stmt *Call);
  bool areCallsTraced(const clang::FunctionDecl *Instance);

  Analysis &Unit;
  const clang::SourceManager &Sources;
  bool Surveyed = false, HasMain = false;
  /// The names that the AST has, and the macros that they came through.
  llvm::DenseSet<clang::SourceLocation> Seen;
  llvm::DenseMap<const clang::Decl *, llvm::SmallVector<Reference, 1>>
      References;
  llvm::DenseMap<const clang::Stmt *, const clang::FunctionDecl *> Owners;
  llvm::DenseMap<clang::SourceLocation,
                 llvm::SmallVector<const clang::FunctionDecl *, 1>>
      Instances;
  llvm::DenseMap<clang::SourceLocation, llvm::SmallVector<Occurrence, 1>>
      Events;
  llvm::DenseSet<const clang::Stmt *> TracedCalls;
  llvm::DenseSet<const clang::Decl *> EntryPoints, Skipped;
  llvm::DenseMap<const clang::FunctionDecl *, bool> AlwaysTraced,
      SameInEveryBuild;
};

} // namespace cudalint

#endif // CUDALINT_CHECKS_FIXITS_USAGE_H
