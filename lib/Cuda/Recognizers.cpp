//===- Recognizers.cpp - Tells CUDA's constructs in the AST ---------------===//

#include "Cuda/Recognizers.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cudalint {

StringRef nameOf(const NamedDecl *D) {
  return D && D->getIdentifier() ? D->getName() : "";
}

StringRef libraryOf(const Decl *D) {
  StringRef Name;
  for (const DeclContext *C = D->getDeclContext(); C; C = C->getParent())
    if (const auto *Namespace = dyn_cast<NamespaceDecl>(C))
      Name = nameOf(Namespace);
  return Name;
}

bool isLibrary(const Decl *D) {
  const SourceLocation Where = D->getLocation();
  if (const auto *F = dyn_cast<FunctionDecl>(D); F && F->getBuiltinID())
    return true;
  // Builds often reach these with -I, so that they are no system headers.
  constexpr llvm::StringLiteral Libraries[] = {
      "at", "c10", "torch", "pybind11", "thrust", "cub", "cooperative_groups"};
  const SourceManager &Sources = D->getASTContext().getSourceManager();
  if (Where.isValid() && llvm::is_contained(Libraries, libraryOf(D)) &&
      !Sources.isInMainFile(Sources.getExpansionLoc(Where)))
    return true;
  return Where.isInvalid() ||
         D->getASTContext().getSourceManager().isInSystemHeader(Where);
}

std::string sourceText(const Stmt *E, const ASTContext &AST) {
  if (!E)
    return "";
  SmallVector<StringRef> Words;
  llvm::SplitString(
      Lexer::getSourceText(CharSourceRange::getTokenRange(E->getSourceRange()),
                           AST.getSourceManager(), AST.getLangOpts()),
      Words);
  return llvm::join(Words, " ");
}

int64_t sizeOf(QualType T, const ASTContext &AST) {
  if (T.isNull() || T->isIncompleteType() || T->isDependentType() ||
      T->isUndeducedType() || T->isPlaceholderType() || T->isFunctionType() ||
      !T->isConstantSizeType())
    return 0;
  const RecordDecl *Record = T->getBaseElementTypeUnsafe()->getAsRecordDecl();
  if (Record && Record->isInvalidDecl())
    return 0;
  return AST.getTypeSizeInChars(T).getQuantity();
}

QualType elementOf(QualType T) {
  const auto *Instance = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
      T.isNull() ? nullptr : T->getAsCXXRecordDecl());
  if (!Instance || Instance->getTemplateArgs().size() == 0 ||
      Instance->getTemplateArgs()[0].getKind() != TemplateArgument::Type)
    return {};
  return Instance->getTemplateArgs()[0].getAsType();
}

/// The attribute that one of compat/nvcc_language.h's macros has left on D.
static const AnnotateAttr *markOf(const Decl *D, StringRef Name) {
  if (D)
    for (const auto *Mark : D->specific_attrs<AnnotateAttr>())
      if (Mark->getAnnotation() == Name)
        return Mark;
  return nullptr;
}

/// In a lambda, Clang may call cudaLaunchDevice, which has two more in front.
ArrayRef<const Expr *> configurationOf(const CUDAKernelCallExpr *Launch) {
  const CallExpr *Call = Launch->getConfig();
  return Call && Call->getNumArgs() >= 4
             ? ArrayRef(Call->getArgs(), Call->getNumArgs()).take_back(4)
             : ArrayRef<const Expr *>();
}

bool isKernel(const FunctionDecl *F) {
  return F && F->hasAttr<CUDAGlobalAttr>();
}

bool runsOnlyOnHost(const FunctionDecl *F) {
  if (!isLambdaCallOperator(F) || isWritten<CUDADeviceAttr>(F))
    return !isKernel(F) && !F->hasAttr<CUDADeviceAttr>();
  const auto *Outer = dyn_cast_or_null<FunctionDecl>(
      cast<CXXMethodDecl>(F)->getParent()->getParentFunctionOrMethod());
  return !Outer || runsOnlyOnHost(Outer);
}

bool runsOnlyOnDevice(const FunctionDecl *F) {
  if (isLambdaCallOperator(F) && !isWritten<CUDADeviceAttr>(F)) {
    const auto *Outer = dyn_cast_or_null<FunctionDecl>(
        cast<CXXMethodDecl>(F)->getParent()->getParentFunctionOrMethod());
    return Outer && runsOnlyOnDevice(Outer);
  }
  // The parse adds an implicit `__host__` to the user's device functions.
  if (isWritten<CUDADeviceAttr>(F))
    return !isWritten<CUDAHostAttr>(F);
  return isKernel(F) ||
         (F->hasAttr<CUDADeviceAttr>() && !F->hasAttr<CUDAHostAttr>());
}

bool isManagedVariable(const VarDecl *V) {
  return V->hasAttr<HIPManagedAttr>() ||
         markOf(V->getMostRecentDecl(), "cuda-lint-managed");
}

bool isDeviceVariable(const VarDecl *V) {
  return V &&
         (isWritten<CUDADeviceAttr>(V) || isWritten<CUDAConstantAttr>(V)) &&
         !V->hasAttr<CUDASharedAttr>() && !isLibrary(V) &&
         !isManagedVariable(V);
}

StringRef qualifierOf(const VarDecl *V) {
  return isWritten<CUDAConstantAttr>(V) ? "__constant__" : "__device__";
}

const RuntimeFunction *runtimeFunction(const FunctionDecl *F) {
  const RuntimeFunction *Row = findRuntimeFunction(nameOf(F));
  return Row && (isLibrary(F) || !F->isDefined()) ? Row : nullptr;
}

bool returnsStatus(const FunctionDecl *F) {
  if (!nameOf(F).starts_with("cuda") || !isLibrary(F))
    return false;
  const EnumDecl *Result = F->getReturnType()->getAsEnumDecl();
  return nameOf(Result) == "cudaError";
}

bool isOfDeviceLibrary(const FunctionDecl *F) {
  const StringRef Status = nameOf(F->getReturnType()->getAsEnumDecl()),
                  Name = nameOf(F);
  if (Status == "cudaError")
    return libraryOf(F) == "cub" &&
           nameOf(dyn_cast<CXXRecordDecl>(F->getDeclContext()))
               .starts_with("Device");
  return (Name.starts_with("cublas") || Name.starts_with("cufft") ||
          Name.starts_with("curand")) &&
         F->getReturnType()->isEnumeralType() && isLibrary(F);
}

const Expr *argumentFor(const CallExpr *Call, Role R) {
  const RuntimeFunction *Row =
      Call ? runtimeFunction(Call->getDirectCallee()) : nullptr;
  const std::optional<unsigned> Index = Row ? Row->indexOf(R) : std::nullopt;
  return Index && *Index < Call->getNumArgs() ? Call->getArg(*Index) : nullptr;
}

static std::optional<int64_t> valueOf(const Expr *E, const ASTContext &AST) {
  if (!E || E->isValueDependent())
    return std::nullopt;
  const std::optional<llvm::APSInt> Value = E->getIntegerConstantExpr(AST);
  return Value ? Value->tryExtValue() : std::nullopt;
}

std::optional<int64_t> launchBound(const FunctionDecl *Kernel) {
  const auto *Bounds =
      Kernel ? Kernel->getAttr<CUDALaunchBoundsAttr>() : nullptr;
  const std::optional<int64_t> Most =
      Bounds ? valueOf(Bounds->getMaxThreads(), Kernel->getASTContext())
             : std::nullopt;
  return Most > 0 ? Most : std::nullopt;
}

/// Up to three extents, of which the missing ones are 1. Nothing if there is
/// none, or one depends on a template's parameter.
static std::optional<std::array<int64_t, 3>>
extentsOf(ArrayRef<const Expr *> Written, const ASTContext &AST) {
  if (Written.empty())
    return std::nullopt;
  std::array<int64_t, 3> Extents = {1, 1, 1};
  for (auto [Extent, E] : llvm::zip(Extents, Written)) {
    const std::optional<int64_t> Value = E ? valueOf(E, AST) : 1;
    if (!Value)
      return std::nullopt;
    Extent = *Value;
  }
  return Extents;
}

static std::optional<std::array<int64_t, 3>>
extentsIn(const FunctionDecl *Kernel, StringRef Name, size_t First = 0) {
  const AnnotateAttr *Mark = markOf(Kernel, Name);
  if (!Mark || Mark->args_size() < First)
    return std::nullopt;
  return extentsOf(ArrayRef(Mark->args_begin() + First, Mark->args_end()),
                   Kernel->getASTContext());
}

std::optional<std::array<int64_t, 3>> clusterOf(const FunctionDecl *Kernel) {
  // clang-tidy may run without our macros.
  if (const auto *Dims =
          Kernel ? Kernel->getAttr<CUDAClusterDimsAttr>() : nullptr)
    return extentsOf({Dims->getX(), Dims->getY(), Dims->getZ()},
                     Kernel->getASTContext());
  if (const auto Extents = extentsIn(Kernel, "cuda-lint-cluster-dims"))
    return Extents;
  return extentsIn(Kernel, "cuda-lint-block-size", /*First=*/3);
}

std::optional<std::array<int64_t, 3>> blockSizeOf(const FunctionDecl *Kernel) {
  return extentsIn(Kernel, "cuda-lint-block-size");
}

} // namespace cudalint
