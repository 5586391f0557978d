//===- Scopes.h - Whether a name that a fix writes is hidden --------------===//

#ifndef CUDALINT_CHECKS_SOURCE_SCOPES_H
#define CUDALINT_CHECKS_SOURCE_SCOPES_H

#include "clang/AST/Decl.h"
#include "llvm/ADT/StringSet.h"
#include <map>

namespace cudalint {

class Scopes {
public:
  /// Whether Name, written anywhere in Owner, may find something that is not a
  /// member of Home. The default is the global namespace.
  bool hide(llvm::StringRef Name, const clang::FunctionDecl *Owner,
            const clang::DeclContext *Home = nullptr);

  /// How to write the global Name in Owner: as it is, or after "::".
  std::string global(llvm::StringRef Name, const clang::FunctionDecl *Owner) {
    return (hide(Name, Owner) ? "::" : "") + Name.str();
  }

private:
  struct Locals {
    llvm::StringSet<> Names;
    llvm::SmallVector<const clang::UsingDirectiveDecl *, 1> Directives;
  };
  const Locals &localsOf(const clang::FunctionDecl *F);

  std::map<const clang::FunctionDecl *, Locals> Known;
};

} // namespace cudalint

#endif // CUDALINT_CHECKS_SOURCE_SCOPES_H
