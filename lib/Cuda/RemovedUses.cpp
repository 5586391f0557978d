//===- RemovedUses.cpp - Finds the uses of what CUDA removed --------------===//

#include "Cuda/RemovedUses.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/TypeLoc.h"

using namespace clang;

namespace cudalint {

static bool isMarkedRemoved(const Decl *D) {
  return llvm::any_of(D->specific_attrs<AnnotateAttr>(), [](const auto *Mark) {
    return Mark->getAnnotation() == "cuda-lint-removed";
  });
}

static bool usesOldSignature(const CallExpr *Call, const RemovedApi &Api) {
  if (!Call)
    return false;
  for (const ParmVarDecl *Parameter : Call->getDirectCallee()->parameters())
    if (StringRef(Parameter->getType().getAsString()).contains(Api.Instead))
      return false;
  // A call that ends before the new parameter fits both signatures.
  const unsigned Index = Api.NullArgument.value_or(0);
  return Index < Call->getNumArgs() &&
         !Call->getArg(Index)->isDefaultArgument();
}

static bool isUseOf(const RemovedApi &Api, const NamedDecl *D,
                    const CallExpr *Call) {
  if (!isLibrary(D))
    return false;
  const DeclContext *Scope = D->getDeclContext()->getRedeclContext();
  switch (Api.Is) {
  case RemovedApi::Name:
  case RemovedApi::Warp:
    return Scope->isTranslationUnit();
  case RemovedApi::Overload:
    return isMarkedRemoved(D);
  case RemovedApi::Signature:
    return usesOldSignature(Call, Api);
  case RemovedApi::Field:
    return nameOf(dyn_cast<RecordDecl>(Scope)) == "cudaDeviceProp";
  case RemovedApi::Cub:
    return isa<TypeDecl>(D) && Scope->isNamespace() && libraryOf(D) == "cub";
  }
  llvm_unreachable("unknown kind of removed API");
}

namespace {

class UseFinder : public ConstDynamicRecursiveASTVisitor {
public:
  bool VisitCallExpr(const CallExpr *Call) override {
    if (const auto *Callee =
            dyn_cast<DeclRefExpr>(Call->getCallee()->IgnoreParenImpCasts()))
      consider(Call->getDirectCallee(), Callee->getLocation(), Call);
    return true;
  }
  bool VisitDeclRefExpr(const DeclRefExpr *Reference) override {
    return consider(dyn_cast<FunctionDecl>(Reference->getDecl()),
                    Reference->getLocation());
  }
  bool VisitMemberExpr(const MemberExpr *Member) override {
    return consider(Member->getMemberDecl(), Member->getMemberLoc());
  }
  bool VisitTypeLoc(TypeLoc Type) override {
    if (auto Tag = Type.getAs<TagTypeLoc>())
      return consider(Tag.getDecl(), Tag.getNameLoc());
    if (auto Alias = Type.getAs<TypedefTypeLoc>())
      return consider(Alias.getDecl(), Alias.getNameLoc());
    if (auto Instance = Type.getAs<TemplateSpecializationTypeLoc>())
      if (const TemplateDecl *Template =
              Instance.getTypePtr()->getTemplateName().getAsTemplateDecl())
        return consider(Template->getTemplatedDecl(),
                        Instance.getTemplateNameLoc());
    return true;
  }

  std::vector<RemovedUse> Uses;

private:
  bool consider(const NamedDecl *D, SourceLocation Where,
                const CallExpr *Call = nullptr) {
    // The toolkit's macros add these.
    StringRef Name = nameOf(D);
    Name.consume_back("_ptsz");
    Name.consume_back("_v2");
    const auto [Entry, IsNew] = Rows.try_emplace(D);
    if (IsNew)
      Entry->second = removedApi(Name);
    if (const RemovedApi *Api = Entry->second; Api && isUseOf(*Api, D, Call))
      Uses.push_back({Api, Name, Where, Call, isMarkedRemoved(D)});
    return true;
  }

  llvm::DenseMap<const NamedDecl *, const RemovedApi *> Rows;
};

} // namespace

std::vector<RemovedUse> removedUses(const Program &Code) {
  UseFinder Finder;
  for (const Decl *D : Code.otherDeclarations())
    Finder.TraverseDecl(D);
  for (const FunctionDecl *F : Code.functions())
    Finder.TraverseDecl(F);
  return std::move(Finder.Uses);
}

} // namespace cudalint
