//===- SideComparison.cpp - What host and device see differently ----------===//

#include "Frontend/Parse/Sides/SideComparison.h"
#include "Cuda/Program.h"
#include "Cuda/Sides.h"
#include "Frontend/Parse/Sides/Dependencies.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cudalint {

namespace {

/// Finds the libraries and the device code among the user's declarations.
struct Survey {
  void add(const Decl *D);

  SideComparison &Sides;
  RangeSet DeviceCode = {};
  /// The names of classes and of the host's templates. What these do shows only
  /// in a parse that uses them.
  llvm::StringSet<> Latent = {};
};

} // namespace

void Survey::add(const Decl *D) {
  const SourceManager &Sources = D->getASTContext().getSourceManager();
  if (const auto *Template = dyn_cast<TemplateDecl>(D))
    D = Template->getTemplatedDecl();
  if (!D || D->getLocation().isInvalid() ||
      Sources.isInSystemHeader(D->getLocation()))
    return;
  const auto *F = dyn_cast<FunctionDecl>(D);
  const auto *Context = dyn_cast<DeclContext>(D);
  if (!isLibrary(D) &&
      (F ? F->isTemplated() && !runsOnlyOnDevice(F) : isa<RecordDecl>(D)))
    Latent.insert(nameOf(cast<NamedDecl>(D)));
  if (isLibrary(D)) {
    Sides.Libraries.add(extentOf(D));
  } else if (!F && Context) {
    for (const Decl *Member : Context->noload_decls())
      add(Member);
  } else if (F && F->doesThisDeclarationHaveABody() && F->getBody() &&
             runsOnlyOnDevice(F)) {
    DeviceCode.add(extentOf(F));
    if (const SourceRange Body = F->getBody()->getSourceRange();
        Body.getBegin().isFileID() && Body.getEnd().isFileID())
      Sides.Bodies.Braces.emplace(fileOffsetOf(Body.getBegin(), Sources),
                                  fileOffsetOf(Body.getEnd(), Sources));
  }
}

/// The words of the host code that the device does not see.
static llvm::StringSet<> wordsOnlyOnHost(const OwnTokens &Host,
                                         const Survey &Found) {
  llvm::StringSet<> Words;
  for (const OwnToken &Each : onlyIn(Host, Found.Sides.Tokens))
    if (!Found.DeviceCode.contains(Each.Where) &&
        !Found.Sides.Libraries.contains(Each.Where))
      Words.insert(Each.Text);
  return Words;
}

static bool mayUseCuda(const llvm::StringSet<> &Words, const Survey &Found,
                       Program &Code) {
  return llvm::any_of(Words.keys(),
                      [&](StringRef Word) {
                        return Word == "<<<" || Word == "main" ||
                               Word == "thrust" || Word.starts_with("cuda") ||
                               Found.Latent.contains(Word);
                      }) ||
         llvm::any_of(Code.functions(),
                      [&](const FunctionDecl *F) {
                        return Words.contains(nameOf(F)) &&
                               !runsOnlyOnDevice(F) && Code.workOf(F).any();
                      }) ||
         llvm::any_of(Code.otherDeclarations(), [&](const Decl *D) {
           const auto *V = dyn_cast<VarDecl>(D);
           return V && Words.contains(nameOf(V)) && isDeviceVariable(V);
         });
}

/// Marks all that host code which differs may call or launch.
static void leaveToHost(const DeclSet &Reached, SideComparison &Sides) {
  for (const Decl *D : Reached)
    if (const auto *F = dyn_cast<FunctionDecl>(D)) {
      addMark(F, SideMark::LeftToHost);
      if (isKernel(F))
        Sides.KernelsLeftToHost.insert(nameOf(F));
      if (runsOnlyOnHost(F))
        Sides.LeftToHost.emplace_back(F);
    }
}

void compareSides(ASTContext &AST, const Unit &Work, RewritingFileSystem &Files,
                  bool HostGetsDeviceBodies, SideComparison &Sides) {
  addMark(AST.getTranslationUnitDecl(), SideMark::Compared);
  if (!Sides.Uses.AsksArchitecture)
    return;
  Program Code(AST);
  Survey Found{Sides};
  for (const Decl *D : AST.getTranslationUnitDecl()->noload_decls())
    Found.add(D);
  // Only this list has the lambdas.
  for (const FunctionDecl *F : Code.functions())
    Found.add(F);
  if (!HostGetsDeviceBodies)
    Sides.Bodies.Braces.clear();
  Sides.Bodies.Macros = Sides.Uses.Architecture;
  Sides.Tokens = scanOwnTokens(Work, Files, Sides.Uses);
  const OwnTokens Host = scanOwnTokens(Work, Files, Sides.Uses, &Sides.Bodies);
  Sides.Differences = differences(Sides.Tokens, Host, Sides.Libraries);
  if (Sides.Differences.empty())
    return;

  Dependencies Graph;
  const DeclSet Changed = Graph.changedBy(Sides.Differences, Code.functions());
  const llvm::StringSet<> Words = wordsOnlyOnHost(Host, Found);
  DeclSet Working, Doubtful;
  for (const FunctionDecl *F : Code.functions()) {
    const bool IsOnHost = !runsOnlyOnDevice(F);
    if (Changed.contains(F))
      addMark(F, SideMark::Differs);
    Sides.HostSeesKernels &= !Changed.contains(F) || runsOnlyOnHost(F);
    if (IsOnHost && Code.workOf(F).any())
      Working.insert(F);
    if ((IsOnHost && Changed.contains(F)) || Words.contains(nameOf(F)))
      Doubtful.insert(F);
  }
  Sides.NeedsHostParse =
      mayUseCuda(Words, Found, Code) ||
      llvm::any_of(Graph.reachedFrom(Working, /*EnterKernels=*/false),
                   [&](const Decl *D) {
                     return Changed.contains(D) &&
                            !runsOnlyOnDevice(cast<FunctionDecl>(D));
                   });
  if (Sides.NeedsHostParse)
    leaveToHost(Graph.reachedFrom(Doubtful, /*EnterKernels=*/false), Sides);
}

void markHostSide(ASTContext &AST, SideComparison &Sides) {
  addMark(AST.getTranslationUnitDecl(), SideMark::Compared);
  const Program Code(AST);
  for (const Decl *D :
       Dependencies().changedBy(Sides.Differences, Code.functions())) {
    auto *F = const_cast<FunctionDecl *>(cast<FunctionDecl>(D));
    addMark(F, SideMark::Differs);
    if (!runsOnlyOnDevice(F))
      continue;
    Sides.HostSeesKernels = false;
    Sides.LosesLaunch |=
        isKernel(F) && Sides.KernelsLeftToHost.contains(nameOf(F));
    // It becomes like one that another unit defines. A lambda's expression
    // holds on to its body.
    if (!isLambdaCallOperator(F)) {
      F->setBody(nullptr);
      F->setHasSkippedBody();
    }
    for (FunctionDecl *Each : F->redecls())
      Each->dropAttrs<CUDALaunchBoundsAttr, CUDAClusterDimsAttr>();
  }
}

} // namespace cudalint
