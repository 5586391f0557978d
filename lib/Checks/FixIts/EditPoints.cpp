//===- EditPoints.cpp - Where a fix-it may edit or add a statement --------===//

#include "Checks/FixIts/EditPoints.h"
#include "clang/AST/ParentMap.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cudalint {

CharSourceRange fileRangeOf(const Stmt *S, const ASTContext &AST) {
  return Lexer::makeFileCharRange(
      CharSourceRange::getTokenRange(S->getSourceRange()),
      AST.getSourceManager(), AST.getLangOpts());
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
  if (!Owner || !Owner->getBody() || S->getBeginLoc().isMacroID() ||
      S->getEndLoc().isMacroID())
    return std::nullopt;
  const ParentMap &Parents =
      Known.try_emplace(Owner, Owner->getBody()).first->second;
  const Stmt *Child = S, *Parent = Parents.getParent(S);
  while (isa_and_nonnull<FullExpr, SwitchCase, LabelStmt>(Parent))
    Child = std::exchange(Parent, Parents.getParent(Parent));
  if (!Parent || (!isa<CompoundStmt>(Parent) && !isBodyOf(Parent, Child)))
    return std::nullopt;
  const ASTContext &AST = Owner->getASTContext();
  const std::optional<Token> Next = Lexer::findNextToken(
      S->getEndLoc(), AST.getSourceManager(), AST.getLangOpts());
  if (!Next || !Next->is(tok::semi))
    return std::nullopt;
  return WholeStatement{S->getBeginLoc(), fileRangeOf(S, AST).getEnd(),
                        Next->getEndLoc(), !isa<CompoundStmt>(Parent)};
}

/// The text from Where to its line feed.
static StringRef restOfLine(SourceLocation Where,
                            const SourceManager &Sources) {
  const auto [File, Offset] = Sources.getDecomposedLoc(Where);
  return Sources.getBufferData(File).substr(Offset).split('\n').first;
}

StringRef lineEndAt(SourceLocation Where, const SourceManager &Sources) {
  return restOfLine(Where, Sources).ends_with("\r") ? "\r\n" : "\n";
}

Fix insertAfter(const WholeStatement &Statement, ArrayRef<std::string> Lines,
                const SourceManager &Sources) {
  const StringRef Rest = restOfLine(Statement.End, Sources).rtrim('\r');
  const bool EndsLine =
      (Rest.trim().empty() || Rest.ltrim().starts_with("//")) &&
      !Rest.ends_with("\\");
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
