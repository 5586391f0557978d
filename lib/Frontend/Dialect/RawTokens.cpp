//===- RawTokens.cpp - Source as tokens, without preprocessing ------------===//

#include "Frontend/Dialect/RawTokens.h"
#include "clang/Basic/LangOptions.h"
#include "clang/Lex/Lexer.h"

using namespace llvm;

namespace cudalint {

std::vector<StringRef> rawTokens(StringRef Source) {
  clang::LangOptions Language;
  Language.CPlusPlus = Language.CPlusPlus11 = Language.CPlusPlus14 = true;
  Language.LineComment = Language.RawStringLiterals = true;
  clang::Lexer Lexer(clang::SourceLocation(), Language, Source.begin(),
                     Source.begin(), Source.end());
  std::vector<StringRef> Tokens;
  for (clang::Token Token;;) {
    Lexer.LexFromRawLexer(Token);
    if (Token.is(clang::tok::eof))
      return Tokens;
    Tokens.emplace_back(Lexer.getBufferLocation() - Token.getLength(),
                        Token.getLength());
  }
}

} // namespace cudalint
