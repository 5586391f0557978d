//===- SkippedBodies.cpp - Which function bodies a parse leaves out -------===//

#include "Frontend/Parse/SkippedBodies.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Sema/Sema.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudalint {

static bool isInSystemHeader(const Decl &D) {
  return D.getASTContext().getSourceManager().isInSystemHeader(D.getLocation());
}

bool shouldSkipBody(const Decl &Function, Skipping Mode) {
  if (!isInSystemHeader(Function))
    return false;
  // A __shared__ variable is valid only if these are seen to be empty.
  const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Function);
  if (isa<CXXDestructorDecl>(Function) ||
      (Constructor && Constructor->getNumParams() == 0))
    return false;
  if (Mode == Skipping::SystemBodies)
    return true;
  const FunctionDecl *Plain = Function.getAsFunction();
  return Plain && !Plain->isTemplated() && !Plain->isTemplateInstantiation();
}

void forgetSystemFunctions(Sema &Semantics) {
  Semantics.DeclsToCheckForDeferredDiags.remove_if(
      [](const Decl *D) { return isInSystemHeader(*D); });
}

/// Whether a library could call the function without knowing the user's names.
static bool isHook(const FunctionDecl &Function) {
  if (isa<CXXConstructorDecl, CXXDestructorDecl, CXXConversionDecl>(Function) ||
      Function.isOverloadedOperator())
    return true;
  return Function.getIdentifier() &&
         llvm::is_contained<StringRef>({"allocate", "deallocate", "swap"},
                                       Function.getName());
}

/// Whether a class has instantiated Hook. Any constructor counts for all, since
/// few programs use each of them.
static bool instantiates(const CXXRecordDecl &Class, const FunctionDecl &Hook) {
  return llvm::any_of(Class.decls(), [&](const Decl *Member) {
    if (const auto *Template = dyn_cast<FunctionTemplateDecl>(Member))
      return (isa<CXXConstructorDecl>(Hook)
                  ? isa<CXXConstructorDecl>(Template->getTemplatedDecl())
                  : Template->getDeclName() == Hook.getDeclName()) &&
             llvm::any_of(Template->specializations(),
                          [](const FunctionDecl *F) { return F->hasBody(); });
    const auto *Method = dyn_cast<CXXMethodDecl>(Member);
    return Method && !Method->isImplicit() && Method->hasBody() &&
           Method->getKind() == Hook.getKind() &&
           (Method->getKind() != Decl::CXXMethod ||
            Method->getDeclName() == Hook.getDeclName());
  });
}

static bool lacksInstantiation(const FunctionDecl &Hook) {
  if (const auto *Class = dyn_cast<CXXRecordDecl>(Hook.getDeclContext())) {
    const ClassTemplateDecl *Template = Class->getDescribedClassTemplate();
    if (const auto *Partial = dyn_cast<ClassTemplateSpecializationDecl>(Class))
      Template = Partial->getSpecializedTemplate();
    if (Template)
      return llvm::any_of(Template->specializations(), [&](const auto *Each) {
        return !Each->isExplicitSpecialization() && !instantiates(*Each, Hook);
      });
  }
  const FunctionTemplateDecl *Template = Hook.getDescribedFunctionTemplate();
  return Template && !Hook.getDeclContext()->isDependentContext() &&
         llvm::none_of(Template->specializations(),
                       [](const FunctionDecl *F) { return F->hasBody(); });
}

static std::string nameOf(const FunctionDecl &Function) {
  // A class stands for its constructors and its destructor.
  if (isa<CXXConstructorDecl, CXXDestructorDecl>(Function))
    return cast<CXXMethodDecl>(Function).getParent()->getNameAsString();
  return Function.getNameAsString();
}

namespace {

/// Finds the hooks that lack an instantiation, and what each function of the
/// user's mentions. Templates resolve few calls, so it goes by names.
class HookFinder : public ConstDynamicRecursiveASTVisitor {
public:
  bool TraverseDecl(const Decl *D) override {
    const auto *Function = dyn_cast_or_null<FunctionDecl>(D);
    if (!Function || !Function->doesThisDeclarationHaveABody())
      return ConstDynamicRecursiveASTVisitor::TraverseDecl(D);
    llvm::SaveAndRestore Scope(Current, enter(*Function));
    return ConstDynamicRecursiveASTVisitor::TraverseDecl(D);
  }

  bool TraverseLambdaExpr(const LambdaExpr *Lambda) override {
    llvm::SaveAndRestore Scope(Current, Lambda->isGenericLambda()
                                            ? enter(*Lambda->getCallOperator())
                                            : Current);
    return ConstDynamicRecursiveASTVisitor::TraverseLambdaExpr(Lambda);
  }

  bool VisitExpr(const Expr *E) override {
    if (isa<CUDAKernelCallExpr>(E))
      mention("cudaLaunchKernel");
    else if (const auto *Overloads = dyn_cast<OverloadExpr>(E))
      mention(Overloads->getName().getAsString());
    else if (const auto *Member = dyn_cast<CXXDependentScopeMemberExpr>(E))
      mention(Member->getMember().getAsString());
    else if (const auto *Scoped = dyn_cast<DependentScopeDeclRefExpr>(E))
      mention(Scoped->getDeclName().getAsString());
    else if (const auto *Call = dyn_cast<CallExpr>(E);
             Call && Call->getDirectCallee())
      mention(nameOf(*Call->getDirectCallee()));
    return true;
  }

  bool VisitTemplateSpecializationType(
      const TemplateSpecializationType *Type) override {
    if (const TemplateDecl *Named = Type->getTemplateName().getAsTemplateDecl())
      mention(Named->getNameAsString());
    return true;
  }

  bool anyHookReachesCuda() const {
    llvm::StringSet<> Seen;
    std::vector<const FunctionDecl *> Pending = Hooks;
    while (!Pending.empty()) {
      auto Found = Mentions.find(Pending.back());
      Pending.pop_back();
      if (Found == Mentions.end())
        continue;
      for (StringRef Name : Found->second.keys()) {
        if (Name.starts_with("cuda") && !Functions.contains(Name))
          return true;
        if (Seen.insert(Name).second)
          llvm::append_range(Pending, Functions.lookup(Name));
      }
    }
    return false;
  }

private:
  const FunctionDecl *enter(const FunctionDecl &Function) {
    Functions[nameOf(Function)].push_back(&Function);
    if (Function.isTemplated() && isHook(Function) &&
        lacksInstantiation(Function))
      Hooks.push_back(&Function);
    return &Function;
  }

  void mention(StringRef Name) { Mentions[Current].insert(Name); }

  const FunctionDecl *Current = nullptr;
  std::vector<const FunctionDecl *> Hooks;
  llvm::StringMap<std::vector<const FunctionDecl *>> Functions;
  llvm::DenseMap<const FunctionDecl *, llvm::StringSet<>> Mentions;
};

} // namespace

bool mayHaveLostInstantiations(ASTContext &AST) {
  HookFinder Finder;
  // A generic lambda in a function template exists once for each instantiation.
  Finder.ShouldVisitTemplateInstantiations = true;
  for (const Decl *D : AST.getTranslationUnitDecl()->noload_decls())
    if (!isInSystemHeader(*D))
      Finder.TraverseDecl(D);
  return Finder.anyHookReachesCuda();
}

} // namespace cudalint
