//===- StatusCheckers.h - How the project checks a CUDA status ------------===//
//
// Finds the macros and functions that the project wraps around runtime calls,
// and where each of them would compile.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_CHECKS_SOURCE_STATUSCHECKERS_H
#define CUDALINT_CHECKS_SOURCE_STATUSCHECKERS_H

#include "Cuda/Program.h"
#include "llvm/ADT/MapVector.h"

namespace clang {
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
  StatusCheckers(const Program &Code, clang::Preprocessor &Macros,
                 llvm::StringRef Preferred)
      : Code(Code), Macros(Macros), Preferred(Preferred) {}

  /// The preferred checker, or else the most used, that compiles at Where.
  std::optional<StatusChecker> usableAt(clang::SourceLocation Where,
                                        const clang::FunctionDecl *Owner);

private:
  struct Candidate {
    unsigned Uses = 0;
    bool Repeats = false;
    /// It names a local variable of the function that uses it.
    bool NeedsLocal = false;
    /// It returns or jumps, so it suits only the functions that use it.
    bool Jumps = false;
    llvm::SmallPtrSet<const clang::FunctionDecl *, 4> Users;
    /// What it names, which must be declared before it is used.
    llvm::SmallPtrSet<const clang::Decl *, 4> Needs;
    /// Null for a macro.
    const clang::FunctionDecl *Function = nullptr;
  };

  void survey(const clang::FunctionDecl *F);
  bool compilesAt(llvm::StringRef Name, const Candidate &C,
                  clang::SourceLocation Where,
                  const clang::FunctionDecl *Owner) const;
  std::optional<StatusChecker> macroAt(llvm::StringRef Name,
                                       clang::SourceLocation Where) const;

  const Program &Code;
  clang::Preprocessor &Macros;
  llvm::StringRef Preferred;
  bool Surveyed = false;
  llvm::MapVector<llvm::StringRef, Candidate> Candidates;
};

} // namespace cudalint

#endif // CUDALINT_CHECKS_SOURCE_STATUSCHECKERS_H
