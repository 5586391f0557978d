//===- DialectPlugin.cpp - Makes each CUDA parse lenient where nvcc is ----===//

#include "Frontend/Dialect/DialectPlugin.h"
#include "Frontend/Dialect/BuiltinClasses.h"
#include "Frontend/Dialect/ExecutionSpaces.h"
#include "Frontend/Dialect/Insertions.h"
#include "Frontend/Dialect/RewritingFileSystem.h"
#include "Frontend/Dialect/SharedObjects.h"
#include "Frontend/Dialect/ToleratedErrors.h"
#include "clang/AST/DeclCXX.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/ParsedAttr.h"
#include "clang/Sema/SemaConsumer.h"

using namespace clang;

namespace cudalint {

/// In the editor and in clang-tidy, the main file does not come through our
/// file system.
static void respellMainFile(SourceManager &Sources) {
  const FileID Main = Sources.getMainFileID();
  if (OptionalFileEntryRef File = Sources.getFileEntryRefForID(Main))
    if (auto Changed = respellForClang(Sources.getBufferData(Main)))
      Sources.overrideFileContents(*File, llvm::MemoryBuffer::getMemBufferCopy(
                                              *Changed, File->getName()));
}

/// clang-tidy may run without compat/nvcc_language.h, and Clang leaves no trace
/// of the toolkit's `__managed__`.
static void markManagedVariables(Preprocessor &PP) {
  PP.setPredefines(PP.getPredefines() + R"(
#if defined(__managed__) && !defined(CUDALINT_COMPAT_NVCC_LANGUAGE_H)
#undef __managed__
#define __managed__ __attribute__((device, annotate("cuda-lint-managed")))
#endif
)");
}

namespace {

class DialectConsumer : public SemaConsumer {
public:
  void InitializeSema(Sema &Semantics) override {
    mergeExecutionSpaces(Semantics, Attributes);
  }

  void HandleTagDeclDefinition(TagDecl *Defined) override {
    allowInSharedMemory(*Defined);
    adaptBuiltinClass(*Defined);
  }

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    for (Decl *Each : Group)
      if (auto *Method = dyn_cast<CXXMethodDecl>(Each);
          Method && Method->getOverloadedOperator() == OO_Equal)
        adaptBuiltinClass(*Method->getParent());
    return true;
  }

  void HandleInlineFunctionDefinition(FunctionDecl *Defined) override {
    allowOnDeviceIfEmpty(*Defined);
  }

private:
  AttributeFactory Factory;
  ParsedAttributes Attributes{Factory};
};

class DialectAction : public PluginASTAction {
public:
  ActionType getActionType() override { return AddBeforeMainAction; }

  bool ParseArgs(const CompilerInstance &Compiler,
                 const std::vector<std::string> &Arguments) override {
    Insertions = Arguments;
    return Compiler.getLangOpts().CUDA && !Compiler.getLangOpts().HIP;
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    respellMainFile(Compiler.getSourceManager());
    markManagedVariables(Compiler.getPreprocessor());
    insertTokens(Insertions, Compiler.getPreprocessor());
    tolerateErrors(Compiler);
    return std::make_unique<DialectConsumer>();
  }

private:
  std::vector<std::string> Insertions;
};

} // namespace

static FrontendPluginRegistry::Add<DialectAction>
    Registration(DialectPluginName, "Accepts what nvcc accepts");

void linkDialect() {}

} // namespace cudalint
