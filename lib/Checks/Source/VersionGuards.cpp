//===- VersionGuards.cpp - Code under #if for a version of CUDA -----------===//

#include "Checks/Source/VersionGuards.h"
#include "Cuda/RemovedApi.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace cudalint {

/// Parts of the names of macros.
static constexpr llvm::StringLiteral ToolkitMacros[] = {
    "CUDA_VERSION", "CUDART_VER",   "CUDACC_VER",  "CCCL_VERSION",
    "CCCL_MAJOR",   "CUB_VERSION",  "CUB_MAJOR",   "THRUST_VERSION",
    "CUFFT_VER",    "CUSPARSE_VER", "THRUST_MAJOR"};

std::vector<StringRef> VersionGuards::wordsIn(SourceRange Range) const {
  const SourceManager &Sources = PP.getSourceManager();
  const CharSourceRange Written = Sources.getExpansionRange(Range);
  const auto [File, Offset] = Sources.getDecomposedLoc(Written.getBegin());
  const StringRef Text = Sources.getBufferData(File);
  Lexer Raw(Sources.getLocForStartOfFile(File), PP.getLangOpts(), Text.begin(),
            Text.begin() + Offset, Text.end());
  std::vector<StringRef> Words;
  Token Next;
  for (Raw.LexFromRawLexer(Next);
       Next.isNot(tok::eof) && Next.getLocation() <= Written.getEnd();
       Raw.LexFromRawLexer(Next))
    if (Next.is(tok::raw_identifier))
      Words.push_back(Next.getRawIdentifier());
  return Words;
}

unsigned VersionGuards::subjectsOf(StringRef Macro, unsigned Depth) const {
  if (Macro == "__CUDA_ARCH__")
    return Gpu;
  if (llvm::any_of(ToolkitMacros,
                   [&](StringRef Part) { return Macro.contains(Part); }))
    return Toolkit;
  // A macro may name itself.
  constexpr unsigned MaxDepth = 3;
  unsigned Subjects = Switches.lookup(Macro);
  if (const MacroInfo *Body = PP.getMacroInfo(PP.getIdentifierInfo(Macro));
      Body && Depth < MaxDepth)
    for (const Token &Each : Body->tokens())
      if (Each.is(tok::identifier))
        Subjects |= subjectsOf(Each.getIdentifierInfo()->getName(), Depth + 1);
  return Subjects;
}

void VersionGuards::add(SourceLocation If, SourceRange Condition) {
  unsigned Subjects = std::exchange(AskedForHeader, false) ? Header : 0U;
  if (Condition.isInvalid() || PP.getSourceManager().isInSystemHeader(If))
    return;
  for (const StringRef Word : wordsIn(Condition))
    Subjects |= subjectsOf(Word);
  if (Subjects)
    Guards.push_back({Subjects, If, If});
}

void VersionGuards::If(SourceLocation At, SourceRange Condition,
                       ConditionValueKind) {
  add(At, Condition);
}

void VersionGuards::Elif(SourceLocation, SourceRange Condition,
                         ConditionValueKind, SourceLocation If) {
  add(If, Condition);
}

void VersionGuards::Ifdef(SourceLocation At, const Token &Name,
                          const MacroDefinition &) {
  // That CUDART_VERSION or __CUDA_ARCH__ is defined tells no version.
  if (const unsigned Subjects =
          Switches.lookup(Name.getIdentifierInfo()->getName()))
    Guards.push_back({Subjects, At, At});
}

void VersionGuards::Ifndef(SourceLocation At, const Token &Name,
                           const MacroDefinition &Macro) {
  Ifdef(At, Name, Macro);
}

void VersionGuards::HasInclude(SourceLocation, StringRef Name, bool,
                               OptionalFileEntryRef,
                               SrcMgr::CharacteristicKind) {
  AskedForHeader |= Name.contains('.') && removedApi(Name);
}

void VersionGuards::Endif(SourceLocation At, SourceLocation If) {
  for (Guard &Each : llvm::reverse(Guards)) {
    if (Each.Begin != If)
      continue;
    Each.End = At;
    // The text has the definitions of the branches that were skipped, too.
    StringRef Last;
    for (const StringRef Word : wordsIn({If, At}))
      if (std::exchange(Last, Word) == "define")
        Switches[Word] |= Each.Subjects;
  }
}

bool VersionGuards::cover(SourceLocation Where, Subject Tested) const {
  const SourceManager &Sources = PP.getSourceManager();
  for (;; Where = Sources.getImmediateMacroCallerLoc(Where)) {
    const SourceLocation Written = Sources.getSpellingLoc(Where);
    for (const Guard &Each : Guards)
      if ((Each.Subjects & Tested) &&
          Sources.isPointWithin(Written, Each.Begin, Each.End))
        return true;
    if (Where.isFileID())
      return false;
  }
}

} // namespace cudalint
