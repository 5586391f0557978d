//===- SourceText.cpp - A file's text as the compiler sees it -------------===//

#include "Support/SourceText.h"
#include "Support/TextFile.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/EndianStream.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/SHA256.h"

using namespace llvm;

namespace cudalint {

Expected<SourceText> SourceText::read(StringRef Path) {
  auto Buffer = MemoryBuffer::getFile(Path);
  if (!Buffer)
    return createFileError(Path, Buffer.getError());
  const std::string Start = (*Buffer)->getBuffer().take_front(2).str();
  Buffer = decodeText(std::move(*Buffer));
  if (!Buffer)
    return createFileError(Path, Buffer.getError());

  SourceText Source;
  Source.Text = (*Buffer)->getBuffer().str();
  // Decoding changes the start of a file only by taking UTF-16's mark away.
  if (!Source.text().starts_with(Start))
    Source.Utf16Mark = Start;

  // As for Clang, a carriage return alone ends a line too.
  StringRef Text = Source.Text;
  Source.LineStarts.push_back(0);
  for (size_t I = 0; I < Text.size(); ++I)
    if (Text[I] == '\n' || (Text[I] == '\r' && Text.substr(I + 1, 1) != "\n"))
      Source.LineStarts.push_back(I + 1);
  return Source;
}

StringRef SourceText::content() const { return withoutByteOrderMark(Text); }

const std::string &SourceText::hash() const {
  if (Hash.empty())
    Hash = toHex(SHA256::hash(arrayRefFromStringRef(Text)), /*LowerCase=*/true);
  return Hash;
}

Expected<std::string> SourceText::encode(StringRef NewText) const {
  if (!wasConverted())
    return NewText.str();
  SmallVector<UTF16> Units;
  if (!convertUTF8ToUTF16String(NewText, Units))
    return createStringError("the new text cannot be written as UTF-16");
  std::string Bytes = Utf16Mark;
  raw_string_ostream OS(Bytes);
  support::endian::write<UTF16>(OS, ArrayRef<UTF16>(Units),
                                Utf16Mark == "\xFF\xFE" ? endianness::little
                                                        : endianness::big);
  return Bytes;
}

StringRef SourceText::line(unsigned Line) const {
  if (Line == 0 || Line > lineCount())
    return {};
  StringRef Rest = Line == 1 ? content() : text().substr(LineStarts[Line - 1]);
  return Rest.take_front(Rest.find_first_of("\r\n"));
}

StringRef SourceText::before(Position Where) const {
  size_t Skipped = 1 + (Where.Line == 1 ? Text.size() - content().size() : 0);
  return line(Where.Line)
      .take_front(std::max<size_t>(Where.Column, Skipped) - Skipped);
}

Position SourceText::position(unsigned Offset) const {
  unsigned Line = upper_bound(LineStarts, Offset) - LineStarts.begin();
  return {Line, Offset - LineStarts[Line - 1] + 1};
}

StringRef SourceText::lineEnd(unsigned Offset) const {
  // The last line has no end of its own, and takes that of the line before.
  unsigned Line = std::min(position(Offset).Line, lineCount() - 1);
  if (Line == 0)
    return "\n";
  StringRef Head = text().take_front(LineStarts[Line]);
  return Head.take_back(Head.ends_with("\r\n") ? 2 : 1);
}

const SourceText *Sources::find(StringRef Path) {
  auto [Entry, IsNew] = Files.try_emplace(Path);
  if (IsNew && !Path.empty())
    Entry->second = expectedToOptional(SourceText::read(Path));
  return Entry->second ? &*Entry->second : nullptr;
}

StringRef Sources::line(const FilePlace &Where) {
  const SourceText *Source = find(Where.File);
  return Source ? Source->line(Where.Line) : StringRef();
}

unsigned Sources::characterColumn(const FilePlace &Where) {
  const SourceText *Source = find(Where.File);
  if (!Source || Where.Line > Source->lineCount())
    return std::max(Where.Column, 1U);
  StringRef Before = Source->before({Where.Line, Where.Column});
  // What is not UTF-8 is in a code page with one byte for each character.
  SmallVector<UTF16> Units;
  return 1 + (convertUTF8ToUTF16String(Before, Units) ? Units.size()
                                                      : Before.size());
}

} // namespace cudalint
