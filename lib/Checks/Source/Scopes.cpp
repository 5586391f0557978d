//===- Scopes.cpp - Whether a name that a fix writes is hidden ------------===//

#include "Checks/Source/Scopes.h"
#include "Cuda/Program.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/StmtCXX.h"

using namespace clang;

namespace cudalint {

const Scopes::Locals &Scopes::localsOf(const FunctionDecl *F) {
  const auto [Entry, IsNew] = Known.try_emplace(F);
  Locals &Found = Entry->second;
  if (!IsNew)
    return Found;
  auto Add = [&](auto &&Declarations) {
    for (const NamedDecl *D : Declarations)
      Found.Names.insert(nameOf(D));
  };
  // Only the pattern has every branch of an `if constexpr`.
  if (const FunctionDecl *Pattern = F->getTemplateInstantiationPattern())
    F = Pattern;
  Add(F->parameters());
  for (const DeclContext *C = F; C; C = C->getParent())
    if (const auto *Parameters = cast<Decl>(C)->getDescribedTemplateParams())
      Add(*Parameters);
  forEachStatement(F->getBody(), [&](const Stmt *S) {
    if (const auto *Lambda = dyn_cast<LambdaExpr>(S))
      for (const LambdaCapture &Capture : Lambda->explicit_captures())
        if (Lambda->isInitCapture(&Capture))
          Found.Names.insert(nameOf(Capture.getCapturedVar()));
    if (const auto *Catch = dyn_cast<CXXCatchStmt>(S))
      Found.Names.insert(nameOf(Catch->getExceptionDecl()));
    if (const auto *Declarations = dyn_cast<DeclStmt>(S))
      for (const Decl *D : Declarations->decls()) {
        if (const auto *Directive = dyn_cast<UsingDirectiveDecl>(D))
          Found.Directives.push_back(Directive);
        else if (const auto *Bound = dyn_cast<DecompositionDecl>(D))
          Add(Bound->bindings());
        else if (const auto *Enumeration = dyn_cast<EnumDecl>(D))
          Add(Enumeration->enumerators());
        Found.Names.insert(nameOf(dyn_cast<NamedDecl>(D)));
      }
    return true;
  });
  return Found;
}

bool Scopes::hide(StringRef Name, const FunctionDecl *Owner,
                  const DeclContext *Home) {
  ASTContext &AST = Owner->getASTContext();
  if (!Home)
    Home = AST.getTranslationUnitDecl();
  auto HasOther = [&](const DeclContext *Scope) {
    return llvm::any_of(Scope->lookup(&AST.Idents.get(Name)),
                        [&](const NamedDecl *D) {
                          return !D->getUnderlyingDecl()
                                      ->getDeclContext()
                                      ->getRedeclContext()
                                      ->Equals(Home);
                        });
  };
  auto BringsOther = [&](const UsingDirectiveDecl *Directive) {
    return HasOther(Directive->getNominatedNamespace());
  };
  for (const DeclContext *C = Owner; C; C = C->getParent()) {
    if (const auto *F = dyn_cast<FunctionDecl>(C)) {
      const Locals &Own = localsOf(F);
      if (Own.Names.contains(Name) || llvm::any_of(Own.Directives, BringsOther))
        return true;
    } else if (const auto *Class = dyn_cast<CXXRecordDecl>(C)) {
      if (HasOther(Class) || !Class->forallBases(std::not_fn(HasOther)))
        return true;
    } else if (C->isFileContext()) {
      if (HasOther(C) || llvm::any_of(C->using_directives(), BringsOther))
        return true;
      if (C->Equals(Home))
        break;
    }
  }
  return false;
}

} // namespace cudalint
