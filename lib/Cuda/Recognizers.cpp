//===- Recognizers.cpp - Tells CUDA's constructs in the AST ---------------===//

#include "Cuda/Recognizers.h"
#include "clang/AST/ASTLambda.h"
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

template <typename Attribute> static bool isWritten(const Decl *D) {
  const auto *A = D->getAttr<Attribute>();
  return A && !A->isImplicit();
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
  return isKernel(F) ||
         (F->hasAttr<CUDADeviceAttr>() && !F->hasAttr<CUDAHostAttr>());
}

/// Whether a macro that is used in [First, Last] of the file of Near expands to
/// `__managed__`. Expansions lie side by side in the order of the source, and
/// Near is in one of those.
static bool expandsToManaged(SourceLocation Near, unsigned First, unsigned Last,
                             const SourceManager &Sources) {
  constexpr unsigned MaxExpansions = 64;
  const FileID File = Sources.getFileID(Sources.getFileLoc(Near));
  for (const bool Backwards : {true, false}) {
    SourceLocation At = Near;
    for (unsigned Step = 0; Step < MaxExpansions; ++Step) {
      const auto [Own, Offset] = Sources.getDecomposedLoc(At);
      if (Own.isInvalid() || !Sources.getSLocEntry(Own).isExpansion())
        break;
      const SourceLocation Name =
          Sources.getSLocEntry(Own).getExpansion().getExpansionLocStart();
      const auto [UsedIn, Place] = Sources.getDecomposedExpansionLoc(Name);
      if (UsedIn != File || Place < First || Place > Last)
        break;
      const auto [SpeltIn, Start] = Sources.getDecomposedSpellingLoc(Name);
      if (Sources.getBufferData(SpeltIn).substr(Start).starts_with(
              "__managed__"))
        return true;
      At = At.getLocWithOffset(
          Backwards ? -int(Offset) - 1
                    : int(Sources.getFileIDSize(Own) - Offset) + 1);
      if (Sources.isLocalSourceLocation(Near) &&
          !Sources.isLocalSourceLocation(At))
        break;
    }
  }
  return false;
}

/// Clang ignores `__managed__` in CUDA and leaves no attribute behind, so the
/// macro is looked for where the declaration's attributes were written.
bool isManagedVariable(const VarDecl *V) {
  if (V->hasAttr<HIPManagedAttr>())
    return true;
  if (!V->hasGlobalStorage())
    return false;
  const SourceManager &Sources = V->getASTContext().getSourceManager();
  return llvm::any_of(V->redecls(), [&](const VarDecl *D) {
    const auto [File, Offset] =
        Sources.getDecomposedSpellingLoc(Sources.getFileLoc(D->getLocation()));
    StringRef Before = Sources.getBufferData(File).take_front(Offset);
    const size_t End = Before.find_last_of(";{");
    Before = Before.substr(End == StringRef::npos ? 0 : End);
    if (const auto *Device = D->getAttr<CUDADeviceAttr>();
        Device && Device->getLocation().isMacroID() &&
        expandsToManaged(Device->getLocation(), Offset - Before.size(), Offset,
                         Sources))
      return true;
    SmallVector<StringRef> Lines;
    Before.split(Lines, '\n');
    return llvm::any_of(Lines, [](StringRef Line) {
      return Line.split("//").first.contains("__managed__");
    });
  });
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

std::optional<std::array<int64_t, 3>> clusterOf(const FunctionDecl *Kernel) {
  const auto *Dims = Kernel ? Kernel->getAttr<CUDAClusterDimsAttr>() : nullptr;
  if (!Dims)
    return std::nullopt;
  auto Extent = [&](const Expr *E) {
    return valueOf(E, Kernel->getASTContext()).value_or(1);
  };
  return std::array{Extent(Dims->getX()), Extent(Dims->getY()),
                    Extent(Dims->getZ())};
}

} // namespace cudalint
