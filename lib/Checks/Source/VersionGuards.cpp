//===- VersionGuards.cpp - Code under #if for a version of CUDA -----------===//

#include "Checks/Source/VersionGuards.h"
#include "clang/Basic/LangOptions.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace cudalint {

static constexpr std::pair<llvm::StringLiteral, VersionGuards::Subject>
    Macros[] = {{"CUDA_VERSION", VersionGuards::Toolkit},
                {"CUDART_VERSION", VersionGuards::Toolkit},
                {"__CUDACC_VER", VersionGuards::Toolkit},
                {"CCCL_VERSION", VersionGuards::Toolkit},
                {"CUB_VERSION", VersionGuards::Toolkit},
                {"__CUDA_ARCH__", VersionGuards::Gpu}};

void VersionGuards::add(SourceLocation If, SourceRange Condition) {
  if (Sources.isInSystemHeader(If))
    return;
  const StringRef Text = Lexer::getSourceText(
      Sources.getExpansionRange(Condition), Sources, LangOptions());
  for (auto [Macro, Tested] : Macros)
    if (Text.contains(Macro))
      Guards.push_back({Tested, If, If});
}

void VersionGuards::If(SourceLocation At, SourceRange Condition,
                       ConditionValueKind) {
  add(At, Condition);
}

void VersionGuards::Elif(SourceLocation, SourceRange Condition,
                         ConditionValueKind, SourceLocation If) {
  add(If, Condition);
}

void VersionGuards::Endif(SourceLocation At, SourceLocation If) {
  for (Guard &Each : Guards)
    if (Each.Begin == If)
      Each.End = At;
}

bool VersionGuards::cover(SourceLocation Where, Subject Tested) const {
  for (;; Where = Sources.getImmediateMacroCallerLoc(Where)) {
    const SourceLocation Written = Sources.getSpellingLoc(Where);
    for (const Guard &Each : Guards)
      if (Each.Tested == Tested &&
          Sources.isPointWithin(Written, Each.Begin, Each.End))
        return true;
    if (Where.isFileID())
      return false;
  }
}

} // namespace cudalint
