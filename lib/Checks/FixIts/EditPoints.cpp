//===- EditPoints.cpp - Where a fix-it may edit or add a statement --------===//

#include "Checks/FixIts/EditPoints.h"
#include "Cuda/Program.h"
#include "clang/AST/ParentMap.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"
#include <clang/AST/ASTLambda.h>

using namespace clang;

namespace cudalint {

StringRef textOf(CharSourceRange Range, const ASTContext &AST) {
  return Lexer::getSourceText(Range, AST.getSourceManager(), AST.getLangOpts());
}

CharSourceRange fileRangeOf(const Stmt *S, const ASTContext &AST) {
  const CharSourceRange Range = Lexer::makeFileCharRange(
      CharSourceRange::getTokenRange(S->getSourceRange()),
      AST.getSourceManager(), AST.getLangOpts());
  SmallVector<StringRef> Lines;
  llvm::SplitString(textOf(Range, AST), Lines, "\r\n");
  return llvm::any_of(
             Lines,
             [](StringRef Line) { return Line.ltrim().starts_with('#'); })
             ? CharSourceRange()
             : Range;
}

CharSourceRange fileRangeIn(const CallExpr *Call, const Stmt *Part,
                            const ASTContext &AST) {
  const SourceManager &Sources = AST.getSourceManager();
  const SourceLocation End = Call->getRParenLoc();
  return Part && Sources.getFileLoc(End) == Sources.getSpellingLoc(End)
             ? fileRangeOf(Part, AST)
             : CharSourceRange();
}

bool hasDependentType(const Expr *E, const FunctionDecl *Owner) {
  const FunctionDecl *Pattern =
      Owner ? Owner->getTemplateInstantiationPattern() : nullptr;
  if (!Pattern)
    return false;
  bool Depends = false;
  forEachStatement(Pattern->getBody(), [&](const Stmt *S) {
    const auto *Written = dyn_cast<Expr>(S);
    Depends |= Written && Written->isTypeDependent() &&
               Written->getSourceRange() == E->getSourceRange();
    return !Depends;
  });
  return Depends;
}

/// Whether the first token from Where on that is in no directive is `else`.
static bool isFollowedByElse(SourceLocation Where, const ASTContext &AST) {
  const SourceManager &Sources = AST.getSourceManager();
  const auto [File, Offset] = Sources.getDecomposedLoc(Where);
  const StringRef Text = Sources.getBufferData(File);
  Lexer Raw(Sources.getLocForStartOfFile(File), AST.getLangOpts(), Text.begin(),
            Text.begin() + Offset, Text.end());
  Token Next;
  bool InDirective = false;
  do {
    Raw.LexFromRawLexer(Next);
    InDirective =
        Next.is(tok::hash) || (InDirective && !Next.isAtStartOfLine());
  } while (InDirective && Next.isNot(tok::eof));
  return Next.is(tok::raw_identifier) && Next.getRawIdentifier() == "else";
}

static bool isBodyOf(const Stmt *Parent, const Stmt *Child) {
  if (const auto *If = dyn_cast<IfStmt>(Parent))
    return If->getThen() == Child || If->getElse() == Child;
  if (const auto *Do = dyn_cast<DoStmt>(Parent))
    return Do->getBody() == Child;
  return isa<ForStmt, WhileStmt, CXXForRangeStmt, SwitchStmt>(Parent) &&
         llvm::to_vector(Parent->children()).back() == Child;
}

std::optional<WholeStatement>
StatementFinder::asWholeStatement(const Stmt *S, const FunctionDecl *Owner) {
  if (!Owner || !Owner->getBody())
    return std::nullopt;
  const ASTContext &AST = Owner->getASTContext();
  const SourceManager &Sources = AST.getSourceManager();
  // A lambda that is handed to a macro, as to a dispatch, is whole in the file.
  auto IsWritten = [&](SourceLocation Where) {
    return Sources.getFileLoc(Where) == Sources.getSpellingLoc(Where);
  };
  const bool IsInArgument =
      isLambdaCallOperator(Owner) && IsWritten(Owner->getBody()->getBeginLoc());
  for (const SourceLocation Where : {S->getBeginLoc(), S->getEndLoc()})
    if (Where.isMacroID() && !(IsInArgument && IsWritten(Where)))
      return std::nullopt;
  const ParentMap &Parents =
      Known.try_emplace(Owner, Owner->getBody()).first->second;
  const Stmt *Child = S, *Parent = Parents.getParent(S);
  while (isa_and_nonnull<FullExpr, SwitchCase, LabelStmt>(Parent))
    Child = std::exchange(Parent, Parents.getParent(Parent));
  if (!Parent || (!isa<CompoundStmt>(Parent) && !isBodyOf(Parent, Child)))
    return std::nullopt;
  // The last statement of `({ ... })` gives its value.
  if (isa_and_nonnull<StmtExpr>(Parents.getParent(Parent)))
    return std::nullopt;
  const CharSourceRange Range = fileRangeOf(S, AST);
  const std::optional<Token> Next = Lexer::findNextToken(
      Sources.getFileLoc(S->getEndLoc()), Sources, AST.getLangOpts());
  if (Range.isInvalid() || !Next || !Next->is(tok::semi))
    return std::nullopt;
  // An `if` and its `else` may stand in branches that the parse skipped.
  return WholeStatement{Range.getBegin(), Range.getEnd(), Next->getEndLoc(),
                        !isa<CompoundStmt>(Parent) ||
                            isFollowedByElse(Next->getEndLoc(), AST)};
}

/// The text from Where to the end of its line.
static StringRef restOfLine(SourceLocation Where,
                            const SourceManager &Sources) {
  const char *Text = Sources.getCharacterData(Where);
  return {Text, std::strcspn(Text, "\r\n")};
}

StringRef lineEndAt(SourceLocation Where, const SourceManager &Sources) {
  return *restOfLine(Where, Sources).end() == '\r' ? "\r\n" : "\n";
}

Fix insertAfter(const WholeStatement &Statement, ArrayRef<std::string> Lines,
                const SourceManager &Sources) {
  const StringRef Rest = restOfLine(Statement.End, Sources);
  const bool EndsLine =
      (Rest.trim().empty() || Rest.ltrim().starts_with("//")) &&
      !Rest.rtrim().ends_with("\\");
  if (EndsLine && !Statement.IsBareBody) {
    const std::string Break =
        (lineEndAt(Statement.End, Sources) +
         Lexer::getIndentationForLine(Statement.Begin, Sources))
            .str();
    return {
        FixItHint::CreateInsertion(Statement.End.getLocWithOffset(Rest.size()),
                                   Break + llvm::join(Lines, Break))};
  }
  std::string Text;
  for (const StringRef Line : Lines)
    Text += " " + Line.ltrim().str();
  if (!Statement.IsBareBody)
    return {FixItHint::CreateInsertion(Statement.End, Text)};
  return {FixItHint::CreateInsertion(Statement.Begin, "{ "),
          FixItHint::CreateInsertion(Statement.End, Text + " }")};
}

} // namespace cudalint
