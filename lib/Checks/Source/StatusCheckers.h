//===- StatusCheckers.h - How the project checks a CUDA status ------------===//
//
// Finds the macros and functions that the project wraps around runtime calls,
// and where each of them would compile.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_CHECKS_SOURCE_STATUSCHECKERS_H
#define CUDALINT_CHECKS_SOURCE_STATUSCHECKERS_H

#include "Checks/Base/UnitAnalysis.h"
#include "llvm/ADT/MapVector.h"

namespace clang {
class MacroInfo;
class Preprocessor;
} // namespace clang

namespace cudalint {

struct StatusChecker {
  llvm::StringRef Name;
  /// False for a macro that reads the last error itself, and takes nothing.
  bool TakesStatus = true;
  bool HasParentheses = true;
  /// The macro evaluates its argument more than once.
  bool Repeats = false;

  /// Whether any call can be put inside it.
  bool wrapsCalls() const { return TakesStatus && !Repeats; }
  /// A statement that checks the last error.
  std::string checkOfLastError() const;
};

class StatusCheckers {
public:
  /// Preferred is the user's choice, or empty.
  StatusCheckers(Analysis &Unit, clang::Preprocessor &Macros,
                 llvm::StringRef Preferred)
      : Unit(Unit), Macros(Macros), Preferred(Preferred) {}

  /// The preferred checker, or else the most used, that compiles at Where.
  std::optional<StatusChecker> usableAt(clang::SourceLocation Where,
                                        const clang::FunctionDecl *Owner);

private:
  struct Candidate {
    unsigned Uses = 0;
    bool Repeats = false;
    /// It can fail the program or tell of the error, as `(void)call` cannot.
    bool Reacts = false;
    /// It names or declares a local, uses `this`, or leaves a loop.
    bool IsTiedToPlace = false;
    /// It returns or jumps, so it suits only the functions that use it.
    bool Jumps = false;
    /// Its first use in each function.
    llvm::SmallDenseMap<const clang::FunctionDecl *, clang::SourceLocation>
        Users;
    /// What it names, which must be declared and not hidden where it is used.
    llvm::SmallPtrSet<const clang::NamedDecl *, 4> Needs;
    /// Null for a macro.
    const clang::FunctionDecl *Function = nullptr;
  };

  void survey(const clang::FunctionDecl *F);
  void addPart(const clang::Stmt *S, Candidate &C);
  bool isKnownAt(llvm::StringRef Name, clang::SourceLocation Definition,
                 clang::SourceLocation Where) const;
  bool compilesAt(llvm::StringRef Name, const Candidate &C,
                  clang::SourceLocation Where,
                  const clang::FunctionDecl *Owner) const;
  const clang::MacroInfo *definitionAt(llvm::StringRef Name,
                                       clang::SourceLocation Where) const;
  std::optional<StatusChecker> macroAt(llvm::StringRef Name,
                                       clang::SourceLocation Where) const;

  Analysis &Unit;
  clang::Preprocessor &Macros;
  llvm::StringRef Preferred;
  bool Surveyed = false;
  llvm::MapVector<llvm::StringRef, Candidate> Candidates;
};

} // namespace cudalint

#endif // CUDALINT_CHECKS_SOURCE_STATUSCHECKERS_H
