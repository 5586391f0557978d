//===- Insertions.cpp - Adds tokens that the source does not have ---------===//

#include "Frontend/Dialect/Insertions.h"
#include "clang/Lex/Preprocessor.h"
#include <map>

using namespace clang;

namespace cudalint {

std::string insertionOf(StringRef Word, StringRef File, size_t Offset) {
  return (Word + ":" + Twine(Offset) + ":" + File).str();
}

static void insert(IdentifierInfo &Word, SourceLocation Where,
                   Preprocessor &PP) {
  auto Added = std::make_unique<Token[]>(1);
  Added[0].startToken();
  Added[0].setKind(Word.getTokenID());
  Added[0].setIdentifierInfo(&Word);
  Added[0].setLocation(Where);
  PP.EnterTokenStream(std::move(Added), 1, /*DisableMacroExpansion=*/false,
                      /*IsReinject=*/false);
}

void insertTokens(ArrayRef<std::string> Insertions, Preprocessor &PP) {
  std::map<std::pair<const FileEntry *, unsigned>, IdentifierInfo *> Words;
  for (const StringRef Insertion : Insertions) {
    const auto [Word, Place] = Insertion.split(':');
    const auto [Number, Path] = Place.split(':');
    unsigned Offset = 0;
    if (auto File = PP.getFileManager().getOptionalFileRef(Path);
        File && llvm::to_integer(Number, Offset))
      Words[{*File, Offset}] = PP.getIdentifierInfo(Word);
  }
  if (Words.empty())
    return;
  PP.setTokenWatcher([&PP, Words](const Token &Last) {
    // The keyword that is added has the place of the token before it.
    if (!tok::getPunctuatorSpelling(Last.getKind()))
      return;
    const SourceManager &Sources = PP.getSourceManager();
    const auto [File, Offset] =
        Sources.getDecomposedSpellingLoc(Last.getLocation());
    const auto Found = Words.find({Sources.getFileEntryForID(File), Offset});
    if (Found != Words.end())
      insert(*Found->second, Last.getLocation(), PP);
  });
}

} // namespace cudalint
