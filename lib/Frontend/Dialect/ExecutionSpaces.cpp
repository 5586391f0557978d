//===- ExecutionSpaces.cpp - Gives functions the sides that nvcc does -----===//

#include "Frontend/Dialect/ExecutionSpaces.h"
#include "Cuda/Recognizers.h"
#include "clang/AST/ASTLambda.h"
#include "clang/Sema/ParsedAttr.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace cudalint {

static constexpr char HookName[] = "cuda_lint_execution_space";

namespace {

/// The sides that are written on a declaration.
struct Sides {
  bool Host, Device;

  explicit Sides(const FunctionDecl &F)
      : Host(isWritten<CUDAHostAttr>(&F)),
        Device(isWritten<CUDADeviceAttr>(&F)) {}

  bool isDeviceOnly() const { return Device && !Host; }
  bool isForBoth() const { return Device && Host; }
  /// No qualifier means the host.
  bool equals(Sides Other) const {
    return Device == Other.Device && isDeviceOnly() == Other.isDeviceOnly();
  }
};

} // namespace

template <typename Attribute> static void write(FunctionDecl &F) {
  if (isWritten<Attribute>(&F))
    return;
  F.dropAttr<Attribute>();
  F.addAttr(Attribute::Create(F.getASTContext(), F.getLocation()));
}

static void writeSides(FunctionDecl &F, Sides Added) {
  if (Added.Host)
    write<CUDAHostAttr>(F);
  if (Added.Device)
    write<CUDADeviceAttr>(F);
}

static void openToHost(FunctionDecl &F) {
  if (Sides(F).isDeviceOnly() && !F.hasAttr<CUDAHostAttr>())
    F.addAttr(CUDAHostAttr::CreateImplicit(F.getASTContext()));
}

/// Clang lets a function for the device alone overload one for the host.
static void closeToHost(FunctionDecl &F) {
  if (Sides(F).isDeviceOnly())
    for (FunctionDecl *Each : F.redecls())
      Each->dropAttr<CUDAHostAttr>();
}

static SmallVector<FunctionDecl *> namesakesOf(const FunctionDecl &New) {
  SmallVector<FunctionDecl *> Found;
  const DeclContext *Scope = New.getDeclContext()->getRedeclContext();
  if (!Scope->isFunctionOrMethod())
    for (NamedDecl *Each : Scope->lookup(New.getDeclName()))
      if (FunctionDecl *F = Each->getUnderlyingDecl()->getAsFunction())
        Found.push_back(F);
  return Found;
}

/// An earlier function that differs from New in its sides at most; one with the
/// same sides, if there is any.
static FunctionDecl *twinOf(FunctionDecl &New, Sema &Semantics) {
  FunctionDecl *Twin = nullptr;
  for (FunctionDecl *Old : namesakesOf(New))
    if (Old->getNumParams() == New.getNumParams() && !Old->isImplicit() &&
        !Semantics.IsOverload(&New, Old, /*UseMemberUsingDeclRules=*/false,
                              /*ConsiderCudaAttrs=*/false) &&
        (!Twin || Sides(*Old).equals(Sides(New))))
      Twin = Old;
  return Twin;
}

/// Whether these are one function for each side, as in code for Clang.
static bool areOverloads(const FunctionDecl &Old, const FunctionDecl &New) {
  const Sides Before(Old), Now(New);
  const bool AreOpposite = (Before.isDeviceOnly() && !Now.Device) ||
                           (Now.isDeviceOnly() && !Before.Device);
  return AreOpposite && (Before.Host || Now.Host || Old.isDefined() ||
                         New.getLexicalDeclContext()->isRecord());
}

static bool specializesFunctionTemplate(const FunctionDecl &F) {
  const unsigned Lists = F.getNumTemplateParameterLists();
  return Lists && F.getTemplateParameterList(Lists - 1)->empty() &&
         !F.getDescribedFunctionTemplate();
}

/// Clang itself copies the implicit side, once it has found the template.
static void inheritFromTemplate(FunctionDecl &New) {
  SmallVector<FunctionDecl *> Templates = namesakesOf(New);
  llvm::erase_if(Templates, [](const FunctionDecl *F) {
    return !F->getDescribedFunctionTemplate();
  });
  if (!Templates.empty() && llvm::all_of(Templates, [&](FunctionDecl *F) {
        return Sides(*F).equals(Sides(*Templates.front()));
      }))
    writeSides(New, Sides(*Templates.front()));
}

/// An override must have the very sides of the library's virtual function.
static bool mayOverrideLibrary(const FunctionDecl &F) {
  const auto *Class = dyn_cast<CXXRecordDecl>(F.getDeclContext());
  return Class && Class->hasDefinition() && Class->isPolymorphic() &&
         !Class->hasAnyDependentBases() &&
         !Class->forallBases(
             [](const CXXRecordDecl *Base) { return !isLibrary(Base); });
}

static void mergeWithTwin(FunctionDecl &New, FunctionDecl &Old) {
  if (isLibrary(&Old) || isKernel(&Old))
    return;
  if (areOverloads(Old, New))
    return closeToHost(Old);
  const bool WasClosed =
      Sides(Old).isDeviceOnly() && !Old.hasAttr<CUDAHostAttr>();
  writeSides(New, Sides(Old));
  for (FunctionDecl *Each : Old.redecls()) {
    writeSides(*Each, Sides(New));
    if (!WasClosed)
      openToHost(*Each);
  }
  if (!WasClosed)
    openToHost(New);
}

/// Libraries do overload by side for Clang, so only what it would refuse is
/// changed. Most of their functions are spared the search for a twin.
static void settleInLibrary(FunctionDecl &New, Sema &Semantics) {
  auto IsForBoth = [](const FunctionDecl *F) { return Sides(*F).isForBoth(); };
  const bool MayConflict =
      New.getDeclContext()->isExternCContext() ||
      (!IsForBoth(&New) && llvm::any_of(namesakesOf(New), IsForBoth));
  FunctionDecl *Old = MayConflict ? twinOf(New, Semantics) : nullptr;
  if (Old && IsForBoth(Old))
    writeSides(New, Sides(*Old));
  // The C library declares a name that the user has for the device.
  else if (Old && !isLibrary(Old))
    closeToHost(*Old);
}

static void settleSides(FunctionDecl &New, Sema &Semantics) {
  if (isKernel(&New) || isLambdaCallOperator(&New) ||
      isa<CXXDeductionGuideDecl>(New))
    return;
  if (isLibrary(&New))
    return settleInLibrary(New, Semantics);
  if (FunctionDecl *Old = twinOf(New, Semantics))
    mergeWithTwin(New, *Old);
  else if (specializesFunctionTemplate(New))
    inheritFromTemplate(New);
  else if (!mayOverrideLibrary(New))
    openToHost(New);

  // In a function that is sure to be compiled, Clang drops a call to the wrong
  // side from the AST. In an inline one it only reports it, if it is reached.
  const bool MayCallWrongSide =
      Sides(New).Host || !Semantics.getLangOpts().CUDAIsDevice;
  if (Sides(New).Device && MayCallWrongSide && !New.isDefined())
    New.setImplicitlyInline();
}

namespace {

/// An attribute is the one way to see a function before Clang matches it with
/// earlier declarations.
class Hook : public ParsedAttrInfo {
public:
  Hook() {
    static constexpr Spelling Only = {ParsedAttr::AS_GNU, HookName};
    Spellings = Only;
  }

  AttrHandling handleDeclAttribute(Sema &Semantics, Decl *D,
                                   const ParsedAttr &) const override {
    if (auto *Function = dyn_cast<FunctionDecl>(D);
        Function && !Function->isInvalidDecl())
      settleSides(*Function, Semantics);
    return AttributeApplied;
  }
};

} // namespace

static ParsedAttrInfoRegistry::Add<Hook> Registration(HookName, "");

void mergeExecutionSpaces(Sema &Semantics, ParsedAttributes &Storage) {
  IdentifierInfo *Name = &Semantics.getASTContext().Idents.get(HookName);
  ParsedAttr *Attribute =
      Storage.addNew(Name, SourceRange(), AttributeScopeInfo(), nullptr, 0,
                     ParsedAttr::Form::GNU());
  Attribute->setIsPragmaClangAttribute();
  Semantics.ActOnPragmaAttributeEmptyPush(SourceLocation(), Name);
  Semantics.PragmaAttributeStack.back().Entries.push_back(
      {SourceLocation(), Attribute, {attr::SubjectMatchRule_function}, true});
}

void allowOnDeviceIfEmpty(FunctionDecl &Defined) {
  const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Defined);
  if (!Constructor || Constructor->getNumParams() ||
      Constructor->getNumCtorInitializers() || !Defined.hasTrivialBody() ||
      isLibrary(&Defined) || Defined.hasAttr<CUDADeviceAttr>() ||
      Defined.hasAttr<CUDAHostAttr>())
    return;
  Defined.addAttr(CUDAHostAttr::CreateImplicit(Defined.getASTContext()));
  Defined.addAttr(CUDADeviceAttr::CreateImplicit(Defined.getASTContext()));
}

} // namespace cudalint
