//===- LaunchCheckFix.cpp - Adds the check that a launch lacks ------------===//

#include "Checks/FixIts/LaunchCheckFix.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace cudalint {

Fix LaunchCheckFix::make(const Stmt *Launch, const FunctionDecl *Owner,
                         const std::optional<StatusChecker> &Checker) {
  const std::optional<WholeStatement> Statement =
      Statements.asWholeStatement(Launch, Owner);
  if (!Statement || !runsOnlyOnHost(Owner))
    return {};
  if (Checker && Checker->wrapsCalls() && !isa<CUDAKernelCallExpr>(Launch))
    return {
        FixItHint::CreateInsertion(Statement->Begin, Checker->Name.str() + "("),
        FixItHint::CreateInsertion(Statement->ExpressionEnd, ")")};
  if (Checker)
    return insertAfter(*Statement, Checker->checkOfLastError(), Sources);
  Fix Hints = insertAfter(
      *Statement,
      {"if (cudaError_t error = cudaGetLastError()) {",
       R"(  fprintf(stderr, "launch failed: %s\n", cudaGetErrorString(error));)",
       "  abort();", "}"},
      Sources);
  includeHeaders(Statement->Begin, Hints);
  return Hints;
}

/// Only the first fix in a file adds them, so that they stand once.
void LaunchCheckFix::includeHeaders(SourceLocation Where, Fix &Hints) {
  const auto [File, Offset] = Sources.getDecomposedLoc(Where);
  if (!HaveHeaders.insert(File).second)
    return;
  const StringRef Before = Sources.getBufferData(File).take_front(Offset);
  std::string Lines;
  for (const std::string Header : {"stdio", "stdlib"})
    if (!Before.contains("<" + Header + ".h>") &&
        !Before.contains("<c" + Header + ">"))
      Lines += "#include <" + Header + ".h>" + lineEndAt(Where, Sources).str();
  if (Lines.empty())
    return;
  // The first token is outside any #if or namespace, and below a licence.
  Lexer Raw(File, Sources.getBufferOrFake(File), Sources, Language);
  Token First;
  Raw.LexFromRawLexer(First);
  Hints.push_back(FixItHint::CreateInsertion(First.getLocation(), Lines));
}

} // namespace cudalint
