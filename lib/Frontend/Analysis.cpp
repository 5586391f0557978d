//===- Analysis.cpp - Parses one unit and runs the checks on it -----------===//

#include "Frontend/Analysis.h"
#include "Frontend/Diagnostics.h"
#include "Frontend/FileNames.h"
#include "Frontend/Installation.h"
#include "Frontend/ParseCommand.h"
#include "Frontend/SkippedBodies.h"
#include "Frontend/SourceFiles.h"
#include "clang-tidy/ClangTidy.h"
#include "clang-tidy/ClangTidyModule.h"
#include "clang/AST/ASTContext.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Lex/PPCallbacks.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;
using namespace clang::tidy;
using llvm::Error;

namespace cudalint {
namespace {

/// One try at a unit.
struct Attempt {
  Skipping Mode;
  SummaryRequest Request;
  /// The checks did not run, since too many bodies were skipped.
  bool MustRepeat = false;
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

class LintConsumer : public MultiplexConsumer {
public:
  LintConsumer(std::unique_ptr<ASTConsumer> Checks, Attempt &Try)
      : MultiplexConsumer(std::move(Checks)), Try(Try) {}

  bool shouldSkipFunctionBody(Decl *Function) override {
    return shouldSkipBody(*Function, Try.Mode);
  }

  void HandleTranslationUnit(ASTContext &AST) override {
    Try.MustRepeat =
        Try.Mode == Skipping::SystemBodies && mayHaveLostInstantiations(AST);
    if (Try.MustRepeat)
      return;
    // The checks match the unit itself, so the matchers need not walk it.
    AST.setTraversalScope({});
    MultiplexConsumer::HandleTranslationUnit(AST);
    Try.Outcome.Result.Summary = summarize(AST, Try.Request);
  }

private:
  Attempt &Try;
};

class LintAction : public ASTFrontendAction {
public:
  LintAction(ClangTidyContext &Context, Attempt &Try)
      : Checks(Context), Try(Try) {}

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef File) override {
    Compiler.getPreprocessor().addPPCallbacks(std::make_unique<EnteredFiles>(
        Compiler.getSourceManager(), Try.Outcome.Entered));
    return std::make_unique<LintConsumer>(
        Checks.createASTConsumer(Compiler, File), Try);
  }

private:
  ClangTidyASTConsumerFactory Checks;
  Attempt &Try;
};

} // namespace

static std::shared_ptr<CompilerInvocation>
invocationFor(const Unit &Work, IntrusiveRefCntPtr<SourceFiles> Files,
              DiagnosticConsumer &Consumer) {
  std::vector<std::string> Command = parseCommand(Work);
  Command.push_back(Work.File);
  std::vector<const char *> Words;
  for (const std::string &Word : Command)
    Words.push_back(Word.c_str());
  DiagnosticOptions DriverDiagnostics;
  CreateInvocationOptions Options;
  Options.Diags = CompilerInstance::createDiagnostics(
      *Files, DriverDiagnostics, &Consumer, /*ShouldOwnClient=*/false);
  Options.VFS = std::move(Files);
  return createInvocation(Words, Options);
}

static void parse(const Unit &Work, const ClangTidyOptions &Options,
                  const ClangTidyGlobalOptions &Global,
                  const IntrusiveRefCntPtr<SourceFiles> &Files, Attempt &Try) {
  ClangTidyContext Context(
      std::make_unique<DefaultOptionsProvider>(Global, Options));
  // Fixes that overlap are sorted out when all units' findings are known.
  ClangTidyDiagnosticConsumer Consumer(Context, nullptr,
                                       /*RemoveIncompatibleErrors=*/false);
  auto EngineOptions = std::make_unique<DiagnosticOptions>();
  DiagnosticsEngine Engine(DiagnosticIDs::create(), *EngineOptions, &Consumer,
                           /*ShouldOwnClient=*/false);
  Context.setDiagnosticsEngine(std::move(EngineOptions), &Engine);

  bool Parsed = false;
  if (auto Invocation = invocationFor(Work, Files, Consumer)) {
    Invocation->getFrontendOpts().SkipFunctionBodies = true;
    // The process ends soon, but a repeated parse needs the memory back.
    Invocation->getFrontendOpts().DisableFree = false;
    CompilerInstance Compiler(std::move(Invocation));
    Compiler.setVirtualFileSystem(Files);
    Compiler.createDiagnostics(&Consumer, /*ShouldOwnClient=*/false);
    LintAction Action(Context, Try);
    Compiler.ExecuteAction(Action);
    Parsed = Compiler.hasSourceManager();
  }
  UnitResult &Result = Try.Outcome.Result;
  Result.File = Work.File;
  recordDiagnostics(Consumer.take(), *Files, Result);
  if (!Parsed && Result.Failure.empty())
    Result.Failure = "Clang could not start";
}

/// Adds the configuration's flags to the unit's.
static Error addExtraFlags(const ClangTidyOptions &Options, Unit &Work) {
  using Words = std::vector<std::string>;
  auto Before = readFlags(Options.ExtraArgsBefore.value_or(Words()), "");
  if (!Before)
    return Before.takeError();
  auto After = readFlags(Options.ExtraArgs.value_or(Words()), "");
  if (!After)
    return After.takeError();
  Before->append(Work.Flags);
  Before->append(*After);
  Work.Flags = std::move(*Before);
  return Error::success();
}

/// Makes the parse and the checks agree on the targets.
static Error settleTargets(ClangTidyOptions &Options, Unit &Work) {
  std::vector<std::string> &Targets = Work.Flags.Targets;
  auto [Option, IsNew] = Options.CheckOptions.try_emplace(
      "GpuArch", StringRef(Targets.empty() ? "any" : llvm::join(Targets, ",")));
  auto Named = parseTargets(Option->second.Value);
  if (!Named)
    return Named.takeError();
  if (!Named->empty())
    Targets = std::move(*Named);
  return Error::success();
}

/// Whether an error involves one of our declarations of what CUDA has removed.
static bool clashesWithRemovedApi(const UnitResult &Result) {
  std::string Prefix = shareFolder() + "/compat/removed_in_";
  return llvm::any_of(Result.Findings, [&](const Finding &Each) {
    return Each.Check == "clang-diagnostic-error" &&
           llvm::any_of(Each.Notes, [&](const Remark &Note) {
             return StringRef(Note.Where.File).starts_with(Prefix);
           });
  });
}

UnitOutcome analyzeUnit(Unit Work, const AnalysisSettings &Settings) {
  auto Fail = [&](Error Why) {
    return failedUnit(Work.File, toString(std::move(Why)));
  };
  auto Options = optionsFor(Work.File, Settings.Given);
  if (!Options)
    return Fail(Options.takeError());
  if (Error Failure = addExtraFlags(*Options, Work))
    return Fail(std::move(Failure));
  if (Error Failure = settleTargets(*Options, Work))
    return Fail(std::move(Failure));
  auto Files = llvm::makeIntrusiveRefCnt<SourceFiles>(Work.Cuda);
  if (auto Main = Files->openFileForRead(Work.File); !Main)
    return Fail(llvm::errorCodeToError(Main.getError()));

  auto Parse = [&] {
    Attempt Try{Skipping::SystemBodies, Settings.Summary};
    parse(Work, *Options, Settings.Given.Global, Files, Try);
    if (Try.MustRepeat) {
      Try = {Skipping::SystemBodiesButTemplates, Settings.Summary};
      parse(Work, *Options, Settings.Given.Global, Files, Try);
    }
    return std::move(Try.Outcome);
  };
  UnitOutcome Outcome = Parse();
  if (!clashesWithRemovedApi(Outcome.Result))
    return Outcome;
  Work.Flags.Arguments.emplace_back("-D__CUDA_LINT_WITHOUT_REMOVED");
  UnitOutcome Second = Parse();
  return Second.Result.Failure.empty() ? Second : Outcome;
}

} // namespace cudalint
