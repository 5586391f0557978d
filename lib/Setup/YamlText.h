//===- YamlText.h - Adds to a YAML file, and keeps all that is there ------===//
//
// LLVM's parser finds the places. New text takes the style and
// the line ends of its surroundings.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_SETUP_YAMLTEXT_H
#define CUDALINT_SETUP_YAMLTEXT_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <vector>

namespace cudalint {

struct YamlNode {
  enum class Kind { Null, Scalar, BlockScalar, Sequence, Mapping, Alias };

  /// The value of a key in a mapping; a null node if there is none.
  const YamlNode &operator[](llvm::StringRef Name) const;
  bool exists() const { return !Key.empty(); }

  Kind Is = Kind::Null;
  /// For a value in a mapping, its key and where that stands.
  std::string Key;
  size_t KeyBegin = 0, KeyEnd = 0;
  /// For a scalar, its value and where that is spelled.
  std::string Value;
  size_t Begin = 0, End = 0;
  std::vector<YamlNode> Children;
};

/// Something to add to a mapping or a sequence, in both of YAML's styles.
struct YamlItem {
  /// Whole lines without indentation, as in "- a\n".
  std::string Block;
  std::string Flow;
};

/// Text as a scalar in quotes.
std::string yamlQuoted(llvm::StringRef Text);

/// Keys are those at the top of the first document.
class YamlText {
public:
  /// Name stands for the text in errors.
  static llvm::Expected<YamlText> parse(std::string Text, llvm::StringRef Name);

  llvm::StringRef text() const { return Text; }
  llvm::ArrayRef<YamlNode> documents() const { return Documents; }
  const YamlNode &operator[](llvm::StringRef Key) const;

  llvm::Error addKey(llvm::StringRef Key, llvm::StringRef Scalar);
  /// Puts Item first in the collection at Key, which is made if it is missing.
  llvm::Error addItem(llvm::StringRef Key, YamlNode::Kind Collection,
                      const YamlItem &Item);
  /// Adds words at the end of a sequence, or of a scalar with commas. They
  /// must need no escapes.
  llvm::Error appendWords(llvm::StringRef Key,
                          llvm::ArrayRef<std::string> Words);
  /// Replaces a scalar, and that many bytes after it.
  llvm::Error replace(const YamlNode &Scalar, size_t After,
                      llvm::StringRef New);
  llvm::Error addDocument(llvm::StringRef Lines);

private:
  llvm::Error insert(size_t At, const llvm::Twine &New, size_t Replaced = 0);
  llvm::Error insertLines(size_t After, llvm::StringRef Lines, size_t Indent);
  llvm::Error addEntry(const YamlItem &Entry);
  llvm::Error wrongShape(llvm::StringRef Key) const;
  size_t skipBlanks(size_t From) const;
  size_t valueBegin(const YamlNode &Node) const;
  size_t columnOf(size_t At) const;
  size_t indentOf(size_t At) const;

  std::string Name, Text;
  std::vector<YamlNode> Documents;
};

} // namespace cudalint

#endif // CUDALINT_SETUP_YAMLTEXT_H
