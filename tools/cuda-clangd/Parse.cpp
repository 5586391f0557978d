//===- Parse.cpp - Takes part in each of clangd's CUDA parses -------------===//
//
// Clang runs a registered action beside any other, so also beside clangd's.
//
//===----------------------------------------------------------------------===//

#include "Frontend/Parse/SkippedBodies.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"

using namespace clang;

namespace cudalint {
namespace {

class CudaConsumer : public ASTConsumer {
public:
  explicit CudaConsumer(CompilerInstance &Compiler) : Compiler(Compiler) {}

  /// clangd alone would skip the kernels and helpers in the user's headers.
  bool shouldSkipFunctionBody(Decl *Function) override {
    return shouldSkipBody(*Function, Skipping::SystemBodies);
  }

  void HandleTranslationUnit(ASTContext &) override {
    forgetSystemFunctions(Compiler.getSema());
  }

private:
  CompilerInstance &Compiler;
};

class CudaAction : public PluginASTAction {
public:
  ActionType getActionType() override { return AddBeforeMainAction; }

  bool ParseArgs(const CompilerInstance &Compiler,
                 const std::vector<std::string> &) override {
    return Compiler.getLangOpts().CUDA;
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    return std::make_unique<CudaConsumer>(Compiler);
  }
};

} // namespace

static FrontendPluginRegistry::Add<CudaAction>
    Registration("cuda-lint", "Parses CUDA as cuda-lint does");

} // namespace cudalint
