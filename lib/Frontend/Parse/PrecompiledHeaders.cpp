//===- PrecompiledHeaders.cpp - Precompiles the headers that units share --===//

#include "Frontend/Parse/PrecompiledHeaders.h"

#include "Frontend/Flags/ParseCommand.h"
#include "Frontend/Parse/Invocation.h"
#include "Frontend/Parse/LibraryHeaders.h"
#include "Frontend/Run/Cache.h"
#include "Support/FileNames.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Serialization/ASTWriter.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace vfs = llvm::vfs;

namespace cudalint {

namespace {

class LayerWriter : public PCHGenerator {
public:
  LayerWriter(CompilerInstance &Compiler, std::shared_ptr<PCHBuffer> Output,
              Skipping Mode)
      : PCHGenerator(Compiler.getPreprocessor(), Compiler.getModuleCache(), "",
                     "", std::move(Output), Compiler.getCodeGenOpts(), {},
                     /*AllowASTWithErrors=*/false,
                     /*IncludeTimestamps=*/false),
        Compiler(Compiler), Mode(Mode) {}

  void HandleTranslationUnit(ASTContext &AST) override {
    forgetSystemFunctions(Compiler.getSema());
    PCHGenerator::HandleTranslationUnit(AST);
  }

  bool shouldSkipFunctionBody(Decl *Function) override {
    return shouldSkipBody(*Function, Mode);
  }

private:
  CompilerInstance &Compiler;
  Skipping Mode;
};

/// Notes the names for which an `-iquote` folder would be searched.
class QuotedNames : public PPCallbacks {
public:
  QuotedNames(const SourceManager &Sources, std::set<std::string> &Names)
      : Sources(Sources), Names(Names) {}

  void InclusionDirective(SourceLocation Where, const Token &, StringRef Name,
                          bool IsAngled, CharSourceRange,
                          OptionalFileEntryRef File, StringRef, StringRef,
                          const Module *, bool,
                          SrcMgr::CharacteristicKind Kind) override {
    HasInclude(Where, Name, IsAngled, File, Kind);
  }

  void HasInclude(SourceLocation Where, StringRef Name, bool IsAngled,
                  OptionalFileEntryRef File,
                  SrcMgr::CharacteristicKind) override {
    // The includer's own folder comes before those.
    const StringRef Includer =
        Sources.getFilename(Sources.getExpansionLoc(Where));
    if (!IsAngled && (!File || fullPath(File->getName()) !=
                                   fullPath(Name, folderOf(Includer))))
      Names.insert(Name.str());
  }

private:
  const SourceManager &Sources;
  std::set<std::string> &Names;
};

class LayerAction : public ASTFrontendAction {
public:
  explicit LayerAction(Skipping Mode) : Mode(Mode) {}

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    Compiler.getPreprocessor().addPPCallbacks(
        std::make_unique<QuotedNames>(Compiler.getSourceManager(), Quoted));
    return std::make_unique<LayerWriter>(Compiler, Output, Mode);
  }

  TranslationUnitKind getTranslationUnitKind() override { return TU_Prefix; }

  std::shared_ptr<PCHBuffer> Output = std::make_shared<PCHBuffer>();
  std::set<std::string> Quoted;

private:
  Skipping Mode;
};

/// The layers so far, as files in memory.
class Layers {
public:
  Layers(const Precompiling &How, RewritingFileSystem &Files)
      : How(How), Files(Files) {}

  /// Adds Work's file as a layer. Text, if there is any, stands for the file.
  bool add(const Unit &Work, StringRef Text = "");

  IntrusiveRefCntPtr<vfs::FileSystem> applyTo(CompilerInvocation &Invocation,
                                              RewritingFileSystem &Below) const;

private:
  /// Null if it cannot be made. Quoted gets a line for each quoted name.
  std::unique_ptr<llvm::MemoryBuffer> make(const Unit &Work, StringRef Text,
                                           std::string &Quoted);

  const Precompiling &How;
  RewritingFileSystem &Files;
  IntrusiveRefCntPtr<vfs::InMemoryFileSystem> Memory =
      llvm::makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
  unsigned Count = 0;
  std::string TopPath;
  StringRef TopBytes;
};

} // namespace

IntrusiveRefCntPtr<vfs::FileSystem>
Layers::applyTo(CompilerInvocation &Invocation,
                RewritingFileSystem &Below) const {
  if (TopPath.empty())
    return &Below;
  PreprocessorOptions &Options = Invocation.getPreprocessorOpts();
  Options.ImplicitPCHInclude = TopPath;
  // The cache has compared the files by their content.
  Options.DisablePCHOrModuleValidation = DisableValidationForModuleKind::PCH;
  // The layers hold the command's macros as their headers have left them.
  Options.Macros.clear();
  if (Count > 1)
    llvm::erase(Options.Includes, DeferredMacrosPath);
  auto Both = llvm::makeIntrusiveRefCnt<vfs::OverlayFileSystem>(&Below);
  Both->pushOverlay(Memory);
  return Both;
}

std::unique_ptr<llvm::MemoryBuffer>
Layers::make(const Unit &Work, StringRef Text, std::string &Quoted) {
  IgnoringDiagConsumer Silence;
  // The entry must not depend on what only this unit has read.
  auto Own =
      llvm::makeIntrusiveRefCnt<RewritingFileSystem>(Work.Cuda, Work.Unsaved);
  auto Invocation = invocationFor(Work, *Own, Silence);
  if (!Invocation)
    return nullptr;
  std::vector<std::string> Key = Invocation->getCC1CommandLine();
  llvm::append_range(Key, Work.Flags.Arguments);
  Key.insert(Key.end(), {Text.str(), std::to_string(int(How.Mode)),
                         llvm::utohexstr(llvm::xxh3_64bits(TopBytes))});
  const CacheEntry Entry(How.CacheFolder, HeaderShelf, Key);
  std::unique_ptr<llvm::MemoryBuffer> Layer = Entry.load(Files, &Quoted);
  if (!Layer && Entry.isWritable()) {
    if (!Text.empty())
      Invocation->getPreprocessorOpts().addRemappedFile(
          Work.File, llvm::MemoryBuffer::getMemBufferCopy(Text).release());
    Invocation->getLangOpts().PCHInstantiateTemplates = true;
    const auto View = applyTo(*Invocation, *Own);
    LayerAction Action(How.Mode);
    execute(std::move(Invocation), Action, *View, Silence);
    // An empty entry remembers a failure.
    const PCHBuffer &Made = *Action.Output;
    Entry.store(
        StringRef(Made.Data.data(), Made.IsComplete ? Made.Data.size() : 0),
        *Own, llvm::join(Action.Quoted, "\n"));
    Layer = Entry.load(Files, &Quoted);
  }
  return Layer && Layer->getBufferSize() ? std::move(Layer) : nullptr;
}

bool Layers::add(const Unit &Work, StringRef Text) {
  // Units differ in their -iquote folders, and can share a layer all the same
  // unless one of those has a header that the layer asks for.
  Unit Shared = Work;
  llvm::erase_if(Shared.Flags.Arguments,
                 [](StringRef Flag) { return Flag.starts_with("-iquote"); });
  std::string Quoted;
  std::unique_ptr<llvm::MemoryBuffer> Layer = make(Shared, Text, Quoted);
  if (llvm::any_of(Work.Flags.Arguments, [&](StringRef Flag) {
        return Flag.consume_front("-iquote") &&
               llvm::any_of(llvm::split(Quoted, '\n'), [&](StringRef Name) {
                 return !Name.empty() && Files.exists(fullPath(Name, Flag));
               });
      }))
    Layer = make(Work, Text, Quoted);
  if (!Layer)
    return false;
  TopPath = "/cuda-lint-layer-" + std::to_string(++Count) + ".pch";
  TopBytes = Layer->getBuffer();
  return Memory->addFile(TopPath, /*ModificationTime=*/0, std::move(Layer));
}

static bool isForOwnFiles(StringRef Flag) {
  return Flag.starts_with("--include=");
}

static Unit preludeOf(Unit Work) {
  Work.File = preludeHeader(Work.Cuda);
  llvm::erase_if(Work.Flags.Arguments, [](StringRef Flag) {
    if (Flag.consume_front("-D") || Flag.consume_front("-U"))
      return !configuresPrelude(Flag);
    return isForOwnFiles(Flag);
  });
  return Work;
}

static Unit librariesOf(Unit Work, size_t Index) {
  Work.File = "/cuda-lint-libraries-" + std::to_string(Index) + ".h";
  llvm::erase_if(Work.Flags.Arguments, isForOwnFiles);
  return Work;
}

IntrusiveRefCntPtr<vfs::FileSystem>
usePrecompiledHeaders(const Unit &Work, const Precompiling &How,
                      RewritingFileSystem &Files,
                      CompilerInvocation &Invocation) {
  Layers Stack(How, Files);
  ArrayRef<std::string> Left = How.Libraries;
  if (Stack.add(preludeOf(Work)))
    for (size_t Index = 0;
         !Left.empty() && Stack.add(librariesOf(Work, Index), Left.front());
         ++Index)
      Left = Left.drop_front();
  includeFirst(Left, Invocation.getPreprocessorOpts());
  return Stack.applyTo(Invocation, Files);
}

} // namespace cudalint
