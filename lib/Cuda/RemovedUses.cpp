//===- RemovedUses.cpp - Finds the uses of what CUDA removed --------------===//

#include "Cuda/RemovedUses.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/TypeLoc.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudalint {

static bool hasMark(const Decl *D) {
  return llvm::any_of(D->specific_attrs<AnnotateAttr>(), [](const auto *Mark) {
    return Mark->getAnnotation() == "cuda-lint-removed";
  });
}

static bool isOurs(const Decl *D) {
  const auto *Namespace = dyn_cast<NamespaceDecl>(D->getDeclContext());
  return hasMark(D) || (Namespace && hasMark(Namespace));
}

static bool isInSystemHeader(const Decl *D) {
  return D->getASTContext().getSourceManager().isInSystemHeader(
      D->getLocation());
}

/// What a program writes before the name of D, such as "cub::".
static std::string scopeOf(const Decl *D) {
  std::string Scope;
  for (const DeclContext *C = D->getDeclContext(); C; C = C->getParent()) {
    const StringRef Name = nameOf(dyn_cast<NamedDecl>(C));
    if (Name.empty() || Name.starts_with("__") || isa<EnumDecl>(C) ||
        C->isInlineNamespace())
      continue;
    Scope.insert(0, Name.str() + "::");
    // A program may wrap these libraries in a namespace of its own.
    if (Name == "cub" || Name == "thrust")
      break;
  }
  return Scope;
}

/// The name of D as the program has it at Where. The toolkit's macros turn
/// `cuCtxCreate` into `cuCtxCreate_v2`, and the table has a row for each.
static StringRef nameAsWritten(const NamedDecl *D, SourceLocation Where) {
  const ASTContext &AST = D->getASTContext();
  const SourceManager &Sources = AST.getSourceManager();
  if (!Where.isMacroID() || !isa<FunctionDecl>(D))
    return nameOf(D);
  while (Sources.isInSystemMacro(Where))
    Where = Sources.getImmediateMacroCallerLoc(Where);
  const StringRef Written = Lexer::getSourceText(
      CharSourceRange::getTokenRange(Sources.getSpellingLoc(Where)), Sources,
      AST.getLangOpts());
  return !Written.empty() && nameOf(D).starts_with(Written) ? Written
                                                            : nameOf(D);
}

/// Whether the new form would take the arguments as well.
static bool fitsNewForm(const CallExpr &Call, const RemovedApi &Api) {
  const auto Given =
      ArrayRef(Call.getArgs(), Call.getNumArgs()).take_until([](const Expr *E) {
        return E->isDefaultArgument();
      });
  if (Given.size() < Api.Fewest)
    return false;
  if (Api.Index >= Given.size())
    return true;
  const Expr *Argument = Given[Api.Index]->IgnoreImpCasts();
  // `{cudaMemLocationTypeHost}` is a location, though an int takes it too.
  if (Api.Is == RemovedApi::Gained)
    return isa<InitListExpr>(Argument);
  return Argument->isNullPointerConstant(
      Call.getDirectCallee()->getASTContext(), Expr::NPC_ValueDependentIsNull);
}

static bool isUseOf(const RemovedApi &Api, const NamedDecl *D,
                    const CallExpr *Call) {
  if (!Api.isForm())
    return true;
  if (Api.Is == RemovedApi::Overload)
    return isOurs(D);
  if (!Call)
    return false;
  const auto Parameters = Call->getDirectCallee()->parameters();
  if (Api.Is == RemovedApi::Lost)
    return llvm::any_of(Parameters, [&](const ParmVarDecl *Each) {
      return nameOf(Each) == Api.Parameter;
    });
  return llvm::none_of(Parameters,
                       [&](const ParmVarDecl *Each) {
                         return StringRef(Each->getType().getAsString())
                             .contains(Api.Parameter);
                       }) &&
         !fitsNewForm(*Call, Api);
}

/// Whether the program has a function of its own beside D, by the same name.
/// Without our declaration, calls would go there.
static bool hasShim(const NamedDecl *D) {
  const DeclContext *Scope = D->getDeclContext()->getRedeclContext();
  return isa<FunctionDecl>(D) && Scope->isTranslationUnit() &&
         !llvm::all_of(Scope->lookup(D->getDeclName()), isInSystemHeader);
}

namespace {

class UseFinder : public ConstDynamicRecursiveASTVisitor {
public:
  UseFinder() { ShouldVisitTemplateInstantiations = true; }

  bool TraverseDecl(const Decl *D) override {
    if (!D || isLibrary(D))
      return true;
    const auto *F = dyn_cast<FunctionDecl>(D);
    llvm::SaveAndRestore Scope(Function, F ? F : Function);
    return ConstDynamicRecursiveASTVisitor::TraverseDecl(D);
  }
  bool VisitCallExpr(const CallExpr *Call) override {
    if (const auto *Callee =
            dyn_cast<DeclRefExpr>(Call->getCallee()->IgnoreParenImpCasts()))
      consider(Call->getDirectCallee(), Callee->getLocation(), Call);
    return true;
  }
  bool VisitDeclRefExpr(const DeclRefExpr *Reference) override {
    return consider(Reference->getDecl(), Reference->getLocation());
  }
  bool VisitMemberExpr(const MemberExpr *Member) override {
    return consider(Member->getMemberDecl(), Member->getMemberLoc());
  }
  bool VisitUsingDecl(const UsingDecl *Using) override {
    for (const UsingShadowDecl *Shadow : Using->shadows())
      consider(Shadow->getTargetDecl(), Using->getLocation());
    return true;
  }
  bool VisitTypeLoc(TypeLoc Type) override {
    if (auto Tag = Type.getAs<TagTypeLoc>())
      return consider(Tag.getDecl(), Tag.getNameLoc());
    if (auto Alias = Type.getAs<TypedefTypeLoc>())
      return consider(Alias.getDecl(), Alias.getNameLoc());
    if (auto Instance = Type.getAs<TemplateSpecializationTypeLoc>())
      return consider(
          Instance.getTypePtr()->getTemplateName().getAsTemplateDecl(),
          Instance.getTemplateNameLoc());
    if (auto Deduced = Type.getAs<DeducedTemplateSpecializationTypeLoc>())
      return consider(
          Deduced.getTypePtr()->getTemplateName().getAsTemplateDecl(),
          Deduced.getTemplateNameLoc());
    return true;
  }

  std::vector<RemovedUse> Uses;

private:
  bool consider(const NamedDecl *D, SourceLocation Where,
                const CallExpr *Call = nullptr) {
    if (const auto *Template = dyn_cast_or_null<TemplateDecl>(D))
      D = Template->getTemplatedDecl();
    if (nameOf(D).empty() || Where.isInvalid() || !isInSystemHeader(D))
      return true;
    const StringRef Name = nameAsWritten(D, Where);
    const auto [Entry, IsNew] = Rows.try_emplace({D, Name});
    if (IsNew)
      Entry->second = removedApi(scopeOf(D) + Name.str());
    const RemovedApi *Api = Entry->second;
    if (!Api || !isUseOf(*Api, D, Call))
      return true;
    // An overload of the program's that calls the old function is no shim.
    if (isOurs(D) && nameOf(Function) != nameOf(D) && hasShim(D))
      return true;
    Uses.push_back({Api, scopeOf(D) + Name.str(), Where, isOurs(D), Call});
    return true;
  }

  const FunctionDecl *Function = nullptr;
  llvm::DenseMap<std::pair<const NamedDecl *, StringRef>, const RemovedApi *>
      Rows;
};

} // namespace

std::vector<RemovedUse> removedUses(const ASTContext &AST,
                                    const Program &Code) {
  UseFinder Finder;
  // Loading would bring in every declaration of a precompiled header.
  for (const Decl *D : AST.getTranslationUnitDecl()->noload_decls())
    Finder.TraverseDecl(D);
  // The visitor leaves out these instantiations.
  for (const FunctionDecl *F : Code.functions())
    if (isGenericLambdaCallOperatorSpecialization(dyn_cast<CXXMethodDecl>(F)))
      Finder.TraverseDecl(F);
  return std::move(Finder.Uses);
}

} // namespace cudalint
