//===- EntryChoice.cpp - Decides which functions are run ------------------===//

#include "Execution/Execute.h"
#include "Execution/Interpreter.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace cudalint {

/// Code that did not parse cannot be followed. Nor can the host follow code
/// that tests `__CUDA_ARCH__`, since it was parsed as the device sees it.
bool Interpreter::canFollow(const FunctionDecl *Definition) {
  auto [Known, IsNew] = Followable.try_emplace(Definition);
  if (IsNew) {
    bool Parsed = true;
    forEachStatement(Definition->getBody(), [&](const Stmt *S) {
      const auto *E = dyn_cast<Expr>(S);
      Parsed &= !(E && E->containsErrors());
      return Parsed && !E;
    });
    const bool TestsSide =
        !runsOnlyOnDevice(Definition) && !Code.workOf(Definition).Launches &&
        Lexer::getSourceText(CharSourceRange::getTokenRange(
                                 Definition->getBody()->getSourceRange()),
                             AST.getSourceManager(), AST.getLangOpts())
            .contains("__CUDA_ARCH__");
    Known->second = {Parsed && !TestsSide, Parsed};
  }
  return Known->second[onDevice()];
}

void Interpreter::runUnit() {
  Terms.KeepFormulas = true;
  const SourceManager &Sources = AST.getSourceManager();
  auto IsInMainFile = [&](const FunctionDecl *F) {
    return Sources.isInMainFile(Sources.getExpansionLoc(F->getLocation()));
  };
  auto RunAll = [&](llvm::function_ref<bool(const FunctionDecl *)> Wanted) {
    for (const FunctionDecl *F : Code.functions())
      if (!Reached.contains(F) && Wanted(F))
        runEntry(F, Code.isCalled(F));
  };
  auto HasHostWork = [&](const FunctionDecl *F) {
    if (runsOnlyOnDevice(F))
      return false;
    const bool IsOwn = IsInMainFile(F) || !F->isInlined();
    return IsOwn ? Code.workOf(F).any() : Code.workOf(F).Launches;
  };
  RunAll([](const FunctionDecl *F) { return F->isMain(); });
  RunAll([&](const FunctionDecl *F) {
    return !Code.isNamed(F) && HasHostWork(F);
  });
  RunAll([&](const FunctionDecl *F) {
    return !Code.isCalled(F) && HasHostWork(F);
  });
  // A function that is called, but not reached, is either dead or was cut off.
  RunAll([&](const FunctionDecl *F) {
    const auto *Method = dyn_cast<CXXMethodDecl>(F);
    const bool MayBeCutOff = SkippedCallees.contains(F) ||
                             (Method && Method->isVirtual()) ||
                             (F->isExternallyVisible() && !F->isInlined() &&
                              !F->isTemplateInstantiation());
    return MayBeCutOff && HasHostWork(F);
  });
  for (size_t Next = 0; Next < SkippedCallees.size(); ++Next)
    if (const FunctionDecl *F = SkippedCallees[Next];
        !Reached.contains(F) && HasHostWork(F))
      runEntry(F, /*HasCaller=*/true);
  // A launch that did not parse has left no trace of its kernel's name.
  if (AST.getDiagnostics().hasErrorOccurred() &&
      Sources.getBufferData(Sources.getMainFileID()).contains("<<<"))
    return;
  RunAll([&](const FunctionDecl *F) {
    return isKernel(F) && IsInMainFile(F) && !Code.isNamed(F);
  });
}

void execute(const ASTContext &AST, Program &Code, Trace &Record) {
  Interpreter(AST, Code, Record).runUnit();
}

} // namespace cudalint
