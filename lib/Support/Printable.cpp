//===- Printable.cpp - Users' text, made safe to show ---------------------===//

#include "Support/Printable.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Unicode.h"

using namespace llvm;

namespace cudalint {

constexpr unsigned TabStop = 8;

std::string validUtf8(StringRef Text) {
  return json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text);
}

std::string utf8OrLatin1(StringRef Text) {
  if (json::isUTF8(Text))
    return Text.str();
  std::string Converted;
  convertWideToUTF8(std::wstring(Text.bytes_begin(), Text.bytes_end()),
                    Converted);
  return Converted;
}

/// Takes one character off Text, and returns what shows it at Column.
static std::string takeCharacter(StringRef &Text, unsigned Column) {
  const UTF8 *Next = Text.bytes_begin();
  UTF32 Code = 0;
  bool Valid = convertUTF8Sequence(&Next, Text.bytes_end(), &Code,
                                   strictConversion) == conversionOK;
  StringRef Bytes = Text.take_front(Valid ? Next - Text.bytes_begin() : 1);
  Text = Text.drop_front(Bytes.size());
  if (!Valid)
    return "<" + toHex(Bytes) + ">";
  if (Code == '\t')
    return std::string(TabStop - Column % TabStop, ' ');
  if (sys::unicode::isPrintable(Code))
    return Bytes.str();
  std::string Digits = utohexstr(Code);
  Digits.insert(0, 4 - std::min<size_t>(Digits.size(), 4), '0');
  return "<U+" + Digits + ">";
}

std::string printable(StringRef Text) {
  std::string Shown;
  for (unsigned Column = 0; !Text.empty();) {
    std::string Character = takeCharacter(Text, Column);
    Column += sys::unicode::columnWidthUTF8(Character);
    Shown += Character;
  }
  return Shown;
}

unsigned printedWidth(StringRef Text) {
  return sys::unicode::columnWidthUTF8(printable(Text));
}

} // namespace cudalint
