//===- DirectionFix.cpp - Repairs the kind or the pointers of a copy ------===//

#include "Checks/FixIts/DirectionFix.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace cudalint {

/// The characters of an argument, if the call is no part of a macro's body.
static CharSourceRange editableRange(const CallExpr *Call, const Expr *Argument,
                                     const ASTContext &AST) {
  const SourceManager &Sources = AST.getSourceManager();
  const SourceLocation End = Call->getRParenLoc();
  return Argument && Sources.getFileLoc(End) == Sources.getSpellingLoc(End)
             ? fileRangeOf(Argument, AST)
             : CharSourceRange();
}

Fix replaceKind(const CallExpr *Call, CopyDirection Kind,
                const ASTContext &AST) {
  const Expr *Given = argumentFor(Call, Role::Direction);
  if (isa_and_nonnull<CXXDefaultArgExpr>(Given)) {
    const Expr *Offset = argumentFor(Call, Role::SymbolOffset);
    const bool LacksOffset = isa_and_nonnull<CXXDefaultArgExpr>(Offset);
    const CharSourceRange Last = editableRange(
        Call, LacksOffset ? argumentFor(Call, Role::Bytes) : Offset, AST);
    if (Last.isInvalid())
      return {};
    return {FixItHint::CreateInsertion(
        Last.getEnd(),
        (Twine(LacksOffset ? ", 0, " : ", ") + nameOf(Kind)).str())};
  }
  const auto *Name =
      Given ? dyn_cast<DeclRefExpr>(Given->IgnoreParenImpCasts()) : nullptr;
  const CharSourceRange Range = editableRange(Call, Name, AST);
  if (Range.isInvalid() || !isa<EnumConstantDecl>(Name->getDecl()))
    return {};
  return {FixItHint::CreateReplacement(Range, nameOf(Kind))};
}

Fix swapPointers(const CallExpr *Call, const ASTContext &AST) {
  const Expr *To = argumentFor(Call, Role::Destination),
             *From = argumentFor(Call, Role::Source);
  const CharSourceRange ToRange = editableRange(Call, To, AST),
                        FromRange = editableRange(Call, From, AST);
  if (ToRange.isInvalid() || FromRange.isInvalid() ||
      argumentFor(Call, Role::Rows))
    return {};
  const QualType Source = From->IgnoreParenImpCasts()->getType();
  if (AST.getBaseElementType(Source->isPointerType() ? Source->getPointeeType()
                                                     : Source)
          .isConstQualified())
    return {};
  auto TextOf = [&](CharSourceRange Range) {
    return Lexer::getSourceText(Range, AST.getSourceManager(),
                                AST.getLangOpts());
  };
  // A directive may have been respelled for the parse.
  if (TextOf(FromRange).contains('#') || TextOf(ToRange).contains('#'))
    return {};
  return {FixItHint::CreateReplacement(ToRange, TextOf(FromRange)),
          FixItHint::CreateReplacement(FromRange, TextOf(ToRange))};
}

Fix removeAddressOf(const UnaryOperator *AddressOf, const ASTContext &AST) {
  const CharSourceRange Whole = fileRangeOf(AddressOf, AST),
                        Operand = fileRangeOf(AddressOf->getSubExpr(), AST);
  if (Whole.isInvalid() || Operand.isInvalid() ||
      Whole.getBegin() == Operand.getBegin() ||
      AddressOf->getSubExpr()->getType()->getPointeeType().isConstQualified())
    return {};
  return {FixItHint::CreateRemoval(
      CharSourceRange::getCharRange(Whole.getBegin(), Operand.getBegin()))};
}

} // namespace cudalint
