//===- Prelude.cpp - Precompiles the headers that every unit has ----------===//

#include "Frontend/Prelude.h"
#include "Frontend/Cache.h"
#include "Frontend/Invocation.h"
#include "Frontend/ParseCommand.h"
#include "Frontend/SkippedBodies.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Serialization/ASTWriter.h"

using namespace clang;
namespace vfs = llvm::vfs;

namespace cudalint {
namespace {

class PreludeWriter : public PCHGenerator {
public:
  PreludeWriter(CompilerInstance &Compiler, std::shared_ptr<PCHBuffer> Output)
      : PCHGenerator(Compiler.getPreprocessor(), Compiler.getModuleCache(), "",
                     "", std::move(Output), Compiler.getCodeGenOpts(), {},
                     /*AllowASTWithErrors=*/false,
                     /*IncludeTimestamps=*/false) {}

  bool shouldSkipFunctionBody(Decl *Function) override {
    return shouldSkipBody(*Function, Skipping::SystemBodies);
  }
};

class PreludeAction : public ASTFrontendAction {
public:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    return std::make_unique<PreludeWriter>(Compiler, Output);
  }

  TranslationUnitKind getTranslationUnitKind() override { return TU_Prefix; }

  std::shared_ptr<PCHBuffer> Output = std::make_shared<PCHBuffer>();
};

} // namespace

static std::optional<std::string> preludeFor(Unit Work, StringRef CacheFolder,
                                             SourceFiles &Files) {
  Work.File = preludeHeader(Work.Cuda);
  // These flags take effect only after the prelude.
  llvm::erase_if(Work.Flags.Arguments, [](StringRef Flag) {
    if (Flag.consume_front("-D") || Flag.consume_front("-U"))
      return !configuresPrelude(Flag);
    return Flag.starts_with("-iquote") || Flag.starts_with("--include=");
  });
  IgnoringDiagConsumer Silence;
  // The entry must not depend on what only this unit has read.
  auto Own = llvm::makeIntrusiveRefCnt<SourceFiles>(Work.Cuda);
  auto Invocation = invocationFor(Work, *Own, Silence);
  if (!Invocation)
    return std::nullopt;
  CacheEntry Entry(CacheFolder, Invocation->getCC1CommandLine());
  if (std::optional<std::string> Bytes = Entry.load(Files))
    return Bytes;
  if (!Entry.isWritable())
    return std::nullopt;

  PreludeAction Action;
  execute(std::move(Invocation), Action, *Own, Silence);
  if (!Action.Output->IsComplete)
    return std::nullopt;
  Entry.store(StringRef(Action.Output->Data.data(), Action.Output->Data.size()),
              *Own);
  return Entry.load(Files);
}

IntrusiveRefCntPtr<vfs::FileSystem>
usePrecompiledPrelude(const Unit &Work, StringRef CacheFolder,
                      SourceFiles &Files, CompilerInvocation &Invocation) {
  std::optional<std::string> Bytes = preludeFor(Work, CacheFolder, Files);
  if (!Bytes)
    return &Files;
  PreprocessorOptions &Options = Invocation.getPreprocessorOpts();
  Options.ImplicitPCHInclude = "/cuda-lint-prelude.pch";
  // The cache has compared the files by their content.
  Options.DisablePCHOrModuleValidation = DisableValidationForModuleKind::PCH;

  auto Memory = llvm::makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
  Memory->addFile(Options.ImplicitPCHInclude, /*ModificationTime=*/0,
                  llvm::MemoryBuffer::getMemBufferCopy(*Bytes));
  auto Both = llvm::makeIntrusiveRefCnt<vfs::OverlayFileSystem>(&Files);
  Both->pushOverlay(Memory);
  return Both;
}

} // namespace cudalint
