//===- LintAction.cpp - One parse of a unit, with the checks run on it ----===//

#include "Frontend/Parse/LintAction.h"
#include "Checks/Base/UnitAnalysis.h"

#include "Frontend/Dialect/SharedObjects.h"
#include "Frontend/Parse/Diagnostics.h"
#include "Frontend/Parse/Invocation.h"
#include "Frontend/Parse/LibraryHeaders.h"
#include "Frontend/Parse/PrecompiledHeaders.h"

#include "Cuda/Indexing.h"
#include "Frontend/Parse/SharedPlaces.h"
#include "Frontend/Parse/Sides/SideComparison.h"
#include "Support/FileNames.h"
#include "Support/Paths.h"
#include "clang-tidy/ClangTidy.h"
#include "clang-tidy/ClangTidyModule.h"
#include "clang/AST/ASTContext.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Lex/PPCallbacks.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;
using namespace clang::tidy;

namespace cudalint {
namespace {

struct Attempt {
  Skipping Mode;
  const LintSettings &Settings;
  const Unit &Work;
  RewritingFileSystem &Files;
  SideComparison &Sides;

  bool SkippedTooMuch = false;
  bool WasChecked = false;
  UnitOutcome Outcome = {};
};

class EnteredFiles : public PPCallbacks {
public:
  EnteredFiles(const SourceManager &Sources, std::vector<std::string> &Paths)
      : Sources(Sources), Paths(Paths) {}

  void LexedFileChanged(FileID File, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind Kind, FileID,
                        SourceLocation) override {
    if (Reason == LexedFileChangeReason::EnterFile && Kind == SrcMgr::C_User)
      if (OptionalFileEntryRef Entry = Sources.getFileEntryRefForID(File))
        Paths.push_back(realPath(Entry->getName()));
  }

private:
  const SourceManager &Sources;
  std::vector<std::string> &Paths;
};

/// What Clang has made of a file with errors need not be what was written.
void withdrawProofs(std::vector<LaunchRow> &Rows) {
  for (LaunchRow &Row : Rows)
    if (Row.Result < LaunchRow::Verdict::Undecided) {
      Row.Result = LaunchRow::Verdict::Undecided;
      Row.Reason = "its file has compile errors";
      Row.Requires.clear();
      Row.Limits.clear();
    }
}

class LintConsumer : public MultiplexConsumer {
public:
  LintConsumer(std::unique_ptr<ASTConsumer> Checks, CompilerInstance &Compiler,
               Attempt &Try)
      : MultiplexConsumer(std::move(Checks)), Compiler(Compiler), Try(Try) {}

  bool shouldSkipFunctionBody(Decl *Function) override {
    return shouldSkipBody(*Function, Try.Mode);
  }

  void HandleTranslationUnit(ASTContext &AST) override {
    Try.SkippedTooMuch =
        Try.Mode == Skipping::SystemBodies && mayHaveLostInstantiations(AST);
    if (Try.SkippedTooMuch)
      return;
    restoreSharedObjects(AST, Compiler.getPreprocessor());
    const bool HasErrors = Compiler.getDiagnostics().hasErrorOccurred();
    if (!AST.getLangOpts().CUDA || Try.Settings.Keep)
      return finishUnchecked(AST, HasErrors);
    if (!AST.getLangOpts().CUDAIsDevice)
      markHostSide(AST, Try.Sides);
    else if (!HasErrors)
      compareSides(AST, Try.Work, Try.Files, Try.Settings.HostGetsDeviceBodies,
                   Try.Sides);
    const std::shared_ptr<Analysis> Shared = Analysis::of(AST);
    std::optional<Linker> Links;
    if (const LinkedUnits *Linked = Try.Settings.Linked)
      Shared->Code.Links =
          &Links.emplace(Linked->Table, [Linked, &AST](unsigned Index) {
            return Linked->Load(Index, AST.getSourceManager());
          });
    // The checks match the unit itself, so the matchers need not walk it.
    AST.setTraversalScope({});
    MultiplexConsumer::HandleTranslationUnit(AST);
    // The bounds so far are the same whichever report is asked for.
    UnitResult &Result = Try.Outcome.Result;
    Result.Summary = summarize(AST, {});
    llvm::append_range(
        Result.CutShortBy,
        llvm::make_first_range(Result.Summary.Figures.BoundsHit));
    if (const SummaryRequest Asked = Try.Settings.Summary;
        Asked.Accesses || Asked.Launches || Asked.Fits)
      Result.Summary = summarize(AST, Asked);
    if (HasErrors)
      withdrawProofs(Result.Summary.Launches);
    Shared->Code.Links = nullptr;
    Try.Outcome.Index = indexOf(Shared->Code);
    Try.WasChecked = true;
    // Unless another parse follows, the process now ends.
    Compiler.getFrontendOpts().DisableFree =
        !HasErrors && !Try.Sides.Uses.AsksArchitecture && !Try.Settings.Linked;
  }

private:
  void finishUnchecked(ASTContext &AST, bool HasErrors) {
    Try.WasChecked = true;
    Compiler.getFrontendOpts().DisableFree = !HasErrors;
    if (Try.Settings.Keep) {
      // The AST outlives this consumer, and goes on reading precompiled
      // headers.
      if (ExternalASTSource *Reader = AST.getExternalSource())
        Reader->StartTranslationUnit(nullptr);
      Try.Settings.Keep->AST = HasErrors ? nullptr : &AST;
      return;
    }
    Program Code(AST);
    Try.Outcome.Index = indexOf(Code);
  }

  CompilerInstance &Compiler;
  Attempt &Try;
};

class LintAction : public ASTFrontendAction {
public:
  LintAction(ClangTidyContext &Context, Attempt &Try)
      : Checks(Context), Try(Try) {}

  bool BeginInvocation(CompilerInstance &Compiler) override {
    // After a missing header, Clang would read no other and instantiate
    // nothing. What it made of the rest of the file would not be what was
    // written.
    Compiler.getDiagnostics().setFatalsAsError(Try.Work.WrittenIn ==
                                               Language::Cuda);
    if (const LiveUnit *Keep = Try.Settings.Keep) {
      Compiler.createFileManager();
      Compiler.createSourceManager();
      beginAfter(Compiler.getSourceManager(), *Keep->Shared);
    }
    return true;
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef File) override {
    Compiler.getPreprocessor().addPPCallbacks(std::make_unique<EnteredFiles>(
        Compiler.getSourceManager(), Try.Outcome.Entered));
    if (Compiler.getLangOpts().CUDAIsDevice) {
      Try.Sides = {};
      recordMacroUses(Compiler.getPreprocessor(), Try.Sides.Uses);
    } else if (Compiler.getLangOpts().CUDA) {
      Try.Sides.Bodies.applyTo(Compiler.getPreprocessor());
    }
    return std::make_unique<LintConsumer>(
        Checks.createASTConsumer(Compiler, File), Compiler, Try);
  }

private:
  ClangTidyASTConsumerFactory Checks;
  Attempt &Try;
};

} // namespace

std::optional<UnitOutcome> parseAndCheck(const Unit &Work, Skipping Mode,
                                         const LintSettings &Settings,
                                         RewritingFileSystem &Files) {
  ClangTidyContext Context(std::make_unique<DefaultOptionsProvider>(
      Settings.Global, Settings.Options));
  // Any fix may be the only one that is made.
  Context.setSelfContainedDiags(true);
  // Fixes that overlap are sorted out when all units' findings are known.
  ClangTidyDiagnosticConsumer Consumer(Context, nullptr,
                                       /*RemoveIncompatibleErrors=*/false);
  auto EngineOptions = std::make_unique<DiagnosticOptions>();
  DiagnosticsEngine Engine(DiagnosticIDs::create(), *EngineOptions, &Consumer,
                           /*ShouldOwnClient=*/false);
  Context.setDiagnosticsEngine(std::move(EngineOptions), &Engine);

  Attempt Try{Mode, Settings, Work, Files, *Settings.Sides};
  if (auto Invocation = invocationFor(Work, Files, Consumer)) {
    IntrusiveRefCntPtr<llvm::vfs::FileSystem> View = &Files;
    if (Settings.CacheFolder.empty() || Work.WrittenIn == Language::HostC)
      includeFirst(Settings.Libraries, Invocation->getPreprocessorOpts());
    else
      View = usePrecompiledHeaders(
          Work, {Settings.CacheFolder, Mode, Settings.Libraries}, Files,
          *Invocation);
    LintAction Action(Context, Try);
    auto Compiler = execute(std::move(Invocation), Action, *View, Consumer);
    if (Settings.Keep)
      Settings.Keep->Compiler = std::move(Compiler);
  }
  if (Try.SkippedTooMuch)
    return std::nullopt;
  UnitResult &Result = Try.Outcome.Result;
  Result.File = Work.File;
  // The findings' places are full paths, and pictures are matched to them.
  for (LaunchRow &Row : Result.Summary.Launches)
    Row.Where.File = fullPath(Row.Where.File);
  for (Picture &Drawn : Result.Summary.Pictures)
    Drawn.Where.File = fullPath(Drawn.Where.File);
  // Units are compared by these, and may reach one file by different paths.
  llvm::StringMap<std::string> RealPaths;
  auto Resolve = [&](std::string &Path) {
    const auto [Real, IsNew] = RealPaths.try_emplace(Path);
    if (IsNew && !Path.empty())
      Real->second = realPath(fullPath(Path));
    Path = Real->second;
  };
  for (Premise &Each : Result.Summary.Premises)
    for (FilePlace *Place : {&Each.Where, &Each.Function, &Each.Launch})
      Resolve(Place->File);
  for (Visit &Each : Result.Summary.Visits)
    for (FilePlace *Place : {&Each.Function, &Each.Launch})
      Resolve(Place->File);
  for (LinkName &Each : Try.Outcome.Index.Definitions)
    Resolve(Each.Header);
  for (LinkName &Each : Try.Outcome.Index.Needs)
    Resolve(Each.Header);
  recordDiagnostics(Consumer.take(), Files, Result);
  if (!Try.WasChecked && Result.Failure.empty())
    Result.Failure = "Clang stopped before the checks";
  return std::move(Try.Outcome);
}

} // namespace cudalint
