//===- Indexing.cpp - Makes the index of a unit ---------------------------===//

#include "Cuda/Indexing.h"
#include "Cuda/Recognizers.h"

#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Index/USRGeneration.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace cudalint {

LinkKey linkKeyOf(const NamedDecl *D) {
  const auto *V = dyn_cast<VarDecl>(D);
  // The copies of an inline function share their static variables.
  const auto *Owner =
      V && V->isStaticLocal()
          ? dyn_cast_or_null<FunctionDecl>(V->getParentFunctionOrMethod())
          : D;
  SmallString<128> Name;
  if (!Owner || !Owner->isExternallyVisible() || isLibrary(D) ||
      index::generateUSRForDecl(D, Name))
    return 0;
  return LinkKey(llvm::xxh3_64bits(Name) >> 1);
}

LinkKey linkKeyOfC(StringRef Name) {
  return LinkKey(llvm::xxh3_64bits(("c:@F@" + Name).str()) >> 1);
}

const VarDecl *definitionOf(const VarDecl *V) {
  return V->getDefinition() ? V->getDefinition() : V->getActingDefinition();
}

static bool isInOwnFile(const Decl *D) {
  const SourceManager &Sources = D->getASTContext().getSourceManager();
  return Sources.isInMainFile(Sources.getExpansionLoc(D->getLocation()));
}

static LinkName linkNameOf(const NamedDecl *D, LinkKey Key) {
  const auto *Class = dyn_cast<CXXRecordDecl>(D->getDeclContext());
  LinkName Result{Key, nameOf(D).str(), nameOf(Class).str(), "",
                  isa<VarDecl>(D)};
  // Nobody spells the name of a constructor or an operator.
  if (Result.Name.empty())
    Result.Name = Class ? Result.Class : "operator";
  const Decl *First = D->getCanonicalDecl();
  if (const auto *F = dyn_cast<FunctionDecl>(D); F && F->getPrimaryTemplate())
    First = F->getPrimaryTemplate()->getCanonicalDecl();
  const SourceManager &Sources = D->getASTContext().getSourceManager();
  if (!isInOwnFile(First) && First->getLocation().isValid())
    Result.Header =
        Sources.getFilename(Sources.getExpansionLoc(First->getLocation()));
  return Result;
}

namespace {

class Indexer {
public:
  explicit Indexer(Program &Code) : Code(Code) {}

  UnitIndex run() {
    for (const FunctionDecl *F : Code.functions())
      add(F);
    for (const Decl *D : Code.otherDeclarations())
      if (const auto *V = dyn_cast<VarDecl>(D); V && definitionOf(V) == V)
        add(V);
    for (const auto &[D, Key] : Needs)
      if (const auto *F = dyn_cast<FunctionDecl>(D); Key)
        Index.Needs.emplace_back(linkNameOf(D, Key)).IsOnlyBound =
            F && Code.isNamed(F) && !Code.isCalled(F) && !runsOnlyOnDevice(F);
    for (const auto &[D, Key] : Siblings)
      if (!Needs.contains(cast<NamedDecl>(D->getCanonicalDecl())))
        Index.Needs.emplace_back(linkNameOf(D, Key)).IsOnlySibling = true;
    Index.Functions = Code.functions().size();
    return std::move(Index);
  }

private:
  using Keys = llvm::SmallSetVector<LinkKey, 4>;

  void need(const NamedDecl *D, Keys &Uses) {
    const auto [Entry, IsNew] =
        Needs.try_emplace(cast<NamedDecl>(D->getCanonicalDecl()));
    if (IsNew)
      Entry->second = linkKeyOf(D);
    if (Entry->second)
      Uses.insert(Entry->second);
  }

  /// IsExact says that no overrider is called in its place.
  void use(const FunctionDecl *F, Keys &Uses, bool IsExact = false) {
    if (!F || F->isTrivial() || F->isDeleted())
      return;
    // `make_unique<Image>` builds an object in code that is not read.
    if (isLibrary(F)) {
      if (const TemplateArgumentList *Arguments =
              F->getTemplateSpecializationArgs())
        useClassesIn(*Arguments, Uses);
      if (const auto *Class =
              dyn_cast<ClassTemplateSpecializationDecl>(F->getDeclContext()))
        useClassesIn(Class->getTemplateArgs(), Uses);
      return;
    }
    const FunctionDecl *Definition = visibleDefinition(F);
    const auto *Method = dyn_cast<CXXMethodDecl>(F);
    if (!Definition || (Method && Method->isVirtual() && !IsExact))
      need(F, Uses);
    if (Definition)
      Uses.insert_range(usesOf(Definition));
    if (isa<CXXConstructorDecl>(F))
      use(Method->getParent()->getDestructor(), Uses, /*IsExact=*/true);
  }

  void lookUp(const StringLiteral *Kernel, Keys &Uses) {
    if (!Kernel || !Kernel->isOrdinary())
      return;
    const LinkKey Key = linkKeyOfC(Kernel->getString());
    Uses.insert(Key);
    if (llvm::none_of(Index.Needs,
                      [&](const LinkName &Need) { return Need.Key == Key; }))
      Index.Needs.push_back({Key, Kernel->getString().str(), "", ""});
  }

  /// A method without a caller starts from what the rest of its class does.
  void addSiblings(const CXXMethodDecl *Method, Keys &Uses) {
    for (const CXXMethodDecl *Other : mutatorsOf(Method->getParent()))
      if (const LinkKey Key = visibleDefinition(Other) ? 0 : linkKeyOf(Other)) {
        Siblings.try_emplace(Other, Key);
        Uses.insert(Key);
      }
  }

  void useClassesIn(const TemplateArgumentList &Arguments, Keys &Uses) {
    for (const TemplateArgument &Argument : Arguments.asArray())
      if (const CXXRecordDecl *Class =
              Argument.getKind() == TemplateArgument::Type
                  ? Argument.getAsType()->getAsCXXRecordDecl()
                  : nullptr;
          Class && Class->hasDefinition() && !isLibrary(Class))
        for (const CXXConstructorDecl *Constructor : Class->ctors())
          use(Constructor, Uses);
  }

  void use(const Stmt *Body, Keys &Uses) {
    forEachStatement(Body, [&](const Stmt *S) {
      use(functionNamedBy(S), Uses);
      if (const Expr *Name =
              argumentFor(dyn_cast<CallExpr>(S), Role::KernelName))
        lookUp(dyn_cast<StringLiteral>(Name->IgnoreParenImpCasts()), Uses);
      if (const auto *Delete = dyn_cast<CXXDeleteExpr>(S);
          Delete && !Delete->getDestroyedType().isNull())
        if (const CXXRecordDecl *Class =
                Delete->getDestroyedType()->getAsCXXRecordDecl();
            Class && Class->hasDefinition())
          use(Class->getDestructor(), Uses);
      if (const auto *Name = dyn_cast<DeclRefExpr>(S))
        if (const auto *V = dyn_cast<VarDecl>(Name->getDecl());
            V && V->hasGlobalStorage() && !V->getAnyInitializer() &&
            !definitionOf(V) && !V->hasAttr<CUDASharedAttr>())
          need(V, Uses);
      return true;
    });
  }

  Keys usesOf(const FunctionDecl *F) {
    constexpr unsigned MaxDepth = 200;
    // The entry made here ends a recursion.
    if (auto [Entry, IsNew] = Known.try_emplace(F); !IsNew || Depth > MaxDepth)
      return Entry->second;
    Keys Uses;
    ++Depth;
    for (const Stmt *Part : codeOf(F))
      use(Part, Uses);
    --Depth;
    return Known[F] = Uses;
  }

  void addOverridden(const CXXMethodDecl *Method, Keys &Into) {
    for (const CXXMethodDecl *Base : Method->overridden_methods()) {
      need(Base, Into);
      addOverridden(Base, Into);
    }
  }

  void add(const FunctionDecl *F) {
    const Keys Uses = usesOf(F);
    const Work Does = Code.workOf(F);
    const auto *Method = dyn_cast<CXXMethodDecl>(F);
    const bool IsVirtual = Method && Method->isVirtual(),
               IsOffered = F->isExternallyVisible() &&
                           (isInOwnFile(F) ||
                            (!F->isInlined() &&
                             (!F->isTemplateInstantiation() ||
                              F->getTemplateSpecializationKind() ==
                                  TSK_ExplicitInstantiationDefinition)));
    const bool IsHandedOut = Code.isHandedOut(F);
    // What another unit has a copy of matters only as a way to CUDA work.
    if (!IsOffered &&
        !((IsVirtual || IsHandedOut ||
           (F->isExternallyVisible() && !F->isTemplateInstantiation())) &&
          (Does.any() || !Uses.empty())))
      return;
    Definition New{linkNameOf(F, linkKeyOf(F))};
    New.Line = F->getASTContext().getSourceManager().getExpansionLineNumber(
        F->getLocation());
    New.IsOffered = IsOffered && New.Key;
    New.IsMain = F->isMain();
    New.IsCalledUnnamed = IsVirtual ||
                          isa<CXXConstructorDecl, CXXDestructorDecl>(F) ||
                          Code.isNamed(F) || F->hasAttr<ConstructorAttr>();
    New.HasNoCaller = (isInOwnFile(F) && !Code.isCalled(F)) || IsHandedOut;
    New.CallsRuntime = Does.CallsRuntime;
    New.Launches = Does.Launches;
    New.RunsOnDevice = runsOnlyOnDevice(F);
    if (Method && New.HasNoCaller && startsFromItsClass(Method) &&
        !New.RunsOnDevice) {
      Keys Others;
      addSiblings(Method, Others);
      New.Siblings.assign(Others.begin(), Others.end());
    }
    New.Uses.assign(Uses.begin(), Uses.end());
    Keys Overridden;
    if (Method)
      addOverridden(Method, Overridden);
    New.Overrides.assign(Overridden.begin(), Overridden.end());
    Index.Definitions.push_back(std::move(New));
  }

  void add(const VarDecl *V) {
    Keys Uses;
    use(V->getInit(), Uses);
    if (const LinkKey Key = linkKeyOf(V); Key && isInOwnFile(V)) {
      Definition &New =
          Index.Definitions.emplace_back(Definition{linkNameOf(V, Key)});
      New.IsOffered = true;
      New.Uses.assign(Uses.begin(), Uses.end());
    }
  }

  Program &Code;
  UnitIndex Index;
  llvm::MapVector<const NamedDecl *, LinkKey> Needs, Siblings;
  llvm::DenseMap<const FunctionDecl *, Keys> Known;
  unsigned Depth = 0;
};

} // namespace

UnitIndex indexOf(Program &Code) { return Indexer(Code).run(); }

} // namespace cudalint
