//===- SourceText.h - A file's text as the compiler sees it ---------------===//
//
// Offsets, lines and columns refer to the bytes on disk, except that a UTF-16
// file (one with that byte-order mark) is converted to UTF-8 first, and loses
// its mark.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_SUPPORT_SOURCETEXT_H
#define CUDALINT_SUPPORT_SOURCETEXT_H

#include "Trace/Summary.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"
#include <optional>

namespace cudalint {

/// Counts from 1; the column counts bytes.
struct Position {
  unsigned Line = 0;
  unsigned Column = 0;
};

class SourceText {
public:
  static llvm::Expected<SourceText> read(llvm::StringRef Path);

  llvm::StringRef text() const { return Text; }
  /// The text without UTF-8's byte-order mark.
  llvm::StringRef content() const;
  /// The SHA-256 of text(), in hexadecimal.
  const std::string &hash() const;
  bool wasConverted() const { return !Utf16Mark.empty(); }
  /// The bytes that hold NewText in this file's encoding.
  llvm::Expected<std::string> encode(llvm::StringRef NewText) const;

  unsigned lineCount() const { return LineStarts.size(); }
  /// A line without its end or a byte-order mark; empty if there is none such.
  llvm::StringRef line(unsigned Line) const;
  /// The part of line() before a column.
  llvm::StringRef before(Position Where) const;
  Position position(unsigned Offset) const;
  /// The line end in use where Offset is.
  llvm::StringRef lineEnd(unsigned Offset) const;

private:
  std::string Text;
  std::string Utf16Mark;
  mutable std::string Hash;
  std::vector<unsigned> LineStarts;
};

/// Reads each file once.
class Sources {
public:
  /// Null if the file cannot be read. A report then goes without its source.
  const SourceText *find(llvm::StringRef Path);
  /// The line of Where; empty if it cannot be read.
  llvm::StringRef line(const FilePlace &Where);

  /// The column of Where in UTF-16 code units, as editors and browsers count.
  unsigned characterColumn(const FilePlace &Where);

private:
  llvm::StringMap<std::optional<SourceText>> Files;
};

} // namespace cudalint

#endif // CUDALINT_SUPPORT_SOURCETEXT_H
