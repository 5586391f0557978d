//===- YamlText.cpp - Adds to a YAML file, and keeps all that is there ----===//

#include "Setup/YamlText.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLParser.h"

using namespace llvm;

namespace cudalint {

using Kind = YamlNode::Kind;

static const YamlNode Missing;

const YamlNode &YamlNode::operator[](StringRef Name) const {
  auto Found =
      find_if(Children, [&](const YamlNode &Each) { return Each.Key == Name; });
  return Found == Children.end() ? Missing : *Found;
}

const YamlNode &YamlText::operator[](StringRef Key) const {
  return Documents.empty() ? Missing : Documents.front()[Key];
}

std::string yamlQuoted(StringRef Text) {
  if (all_of(Text, [](char C) { return isPrint(C) && C != '\''; }))
    return "'" + Text.str() + "'";
  return '"' + yaml::escape(Text, /*EscapePrintable=*/false) + '"';
}

static YamlNode readNode(yaml::Node *Node, StringRef Text) {
  YamlNode Result;
  if (!Node)
    return Result;
  if (auto *Scalar = dyn_cast<yaml::ScalarNode>(Node)) {
    SmallString<64> Storage;
    Result.Is = Kind::Scalar;
    Result.Value = Scalar->getValue(Storage);
  } else if (auto *Block = dyn_cast<yaml::BlockScalarNode>(Node)) {
    Result.Is = Kind::BlockScalar;
    Result.Value = Block->getValue();
  } else if (auto *Sequence = dyn_cast<yaml::SequenceNode>(Node)) {
    Result.Is = Kind::Sequence;
    for (yaml::Node &Item : *Sequence)
      Result.Children.push_back(readNode(&Item, Text));
  } else if (auto *Mapping = dyn_cast<yaml::MappingNode>(Node)) {
    Result.Is = Kind::Mapping;
    for (yaml::KeyValueNode &Entry : *Mapping) {
      YamlNode Key = readNode(Entry.getKey(), Text);
      YamlNode &Value =
          Result.Children.emplace_back(readNode(Entry.getValue(), Text));
      Value.Key = Key.Value;
      Value.KeyBegin = Key.Begin;
      Value.KeyEnd = Key.End;
    }
  } else if (isa<yaml::AliasNode>(Node)) {
    Result.Is = Kind::Alias;
  }
  if (isa<yaml::ScalarNode, yaml::BlockScalarNode>(Node)) {
    SMRange Range = Node->getSourceRange();
    Result.Begin = Range.Start.getPointer() - Text.data();
    Result.End =
        Text.take_front(Range.End.getPointer() - Text.data()).rtrim().size();
  }
  return Result;
}

Expected<YamlText> YamlText::parse(std::string Text, StringRef Name) {
  YamlText Result;
  Result.Name = Name;
  Result.Text = std::move(Text);
  std::string Problem;
  SourceMgr Sources;
  Sources.setDiagHandler(
      [](const SMDiagnostic &Error, void *Into) {
        if (auto &First = *static_cast<std::string *>(Into); First.empty())
          First = (Twine(Error.getLineNo()) + ":" +
                   Twine(Error.getColumnNo() + 1) + ": " + Error.getMessage())
                      .str();
      },
      &Problem);
  yaml::Stream Stream(Result.Text, Sources);
  for (yaml::Document &Document : Stream)
    Result.Documents.push_back(readNode(Document.getRoot(), Result.Text));
  if (Stream.failed())
    return createStringError(Name + ":" + Problem);
  for (const YamlNode &Root : Result.Documents)
    if (Root.Is != Kind::Mapping && Root.Is != Kind::Null)
      return createStringError(Name + ": expected keys with values");
  return Result;
}

Error YamlText::wrongShape(StringRef Key) const {
  return createStringError(Name + ": cannot add to '" + Key +
                           "' in the form that it has");
}

/// The next place that is not space, a comment, an anchor or a start marker.
size_t YamlText::skipBlanks(size_t From) const {
  StringRef Rest = text().substr(From).ltrim();
  while (Rest.starts_with("#") || Rest.starts_with("%") ||
         Rest.starts_with("&") || Rest.starts_with("---")) {
    bool IsLine = Rest.front() == '#' || Rest.front() == '%';
    Rest = Rest.substr(Rest.find_first_of(IsLine ? "\r\n" : " \r\n")).ltrim();
  }
  return Text.size() - Rest.size();
}

size_t YamlText::valueBegin(const YamlNode &Node) const {
  return skipBlanks(Text.find(':', Node.KeyEnd) + 1);
}

size_t YamlText::columnOf(size_t At) const {
  return At - (text().take_front(At).find_last_of("\r\n") + 1);
}

size_t YamlText::indentOf(size_t At) const {
  return text().substr(At - columnOf(At)).find_first_not_of(' ');
}

Error YamlText::insert(size_t At, const Twine &New, size_t Replaced) {
  std::string Changed = Text;
  Changed.replace(At, Replaced, New.str());
  Expected<YamlText> Parsed = parse(std::move(Changed), Name);
  if (!Parsed) {
    consumeError(Parsed.takeError());
    return createStringError(Name +
                             ": cannot add to it in the form that it has");
  }
  *this = std::move(*Parsed);
  return Error::success();
}

/// Inserts below the line that holds the offset After.
Error YamlText::insertLines(size_t After, StringRef Lines, size_t Indent) {
  // A text with no line break is taken to be from Unix.
  StringRef Break = text().detectEOL();
  std::string New;
  for (StringRef Line : split(Lines.rtrim('\n'), '\n'))
    New += (Break + std::string(Indent, ' ') + Line).str();
  if (Text.empty())
    return insert(0, New.substr(Break.size()) + Break);
  size_t At = Text.find_first_of("\r\n", After);
  return At == std::string::npos ? insert(Text.size(), New + Break)
                                 : insert(At, New);
}

Error YamlText::addEntry(const YamlItem &Entry) {
  size_t Start = skipBlanks(0);
  bool IsEmpty = Documents.empty() || Documents.front().Children.empty();
  if (Text[Start] == '{')
    return insert(Start + 1, Entry.Flow + (IsEmpty ? "" : ", "));
  size_t End = Text.size();
  for (StringRef Marker : {"\n...", "\n---", "\r...", "\r---"})
    End = std::min(End, text().find(Marker, Start ? Start - 1 : 0));
  return insertLines(text().take_front(End).rtrim().size(), Entry.Block,
                     IsEmpty ? 0 : columnOf(Start));
}

Error YamlText::addKey(StringRef Key, StringRef Scalar) {
  std::string Entry = (Key + ": " + Scalar).str();
  return addEntry({Entry, Entry});
}

Error YamlText::addItem(StringRef Key, Kind Collection, const YamlItem &Item) {
  if (!(*this)[Key].exists())
    if (Error Failure = addEntry(
            {Key.str() + ":",
             Key.str() + (Collection == Kind::Mapping ? ": {}" : ": []")}))
      return Failure;
  const YamlNode &Node = (*this)[Key];
  if (Node.Is == Kind::Null)
    return insertLines(Node.KeyEnd, Item.Block, columnOf(Node.KeyBegin) + 2);
  if (Node.Is != Collection)
    return wrongShape(Key);
  size_t Begin = valueBegin(Node);
  if (Text[Begin] == '[' || Text[Begin] == '{')
    return insert(Begin + 1, Item.Flow + (Node.Children.empty() ? "" : ", "));
  return insertLines(Node.KeyEnd, Item.Block, columnOf(Begin));
}

Error YamlText::appendWords(StringRef Key, ArrayRef<std::string> Words) {
  const YamlNode &Node = (*this)[Key];
  std::string List = join(Words, ",");
  if (!Node.exists())
    return addKey(Key, yamlQuoted(List));
  StringRef Old = StringRef(Node.Value).trim();
  StringRef Comma = Old.empty() || Old.ends_with(",") ? "" : ",";
  switch (Node.Is) {
  case Kind::Null:
    return insert(Text.find(':', Node.KeyEnd) + 1, " " + yamlQuoted(List));
  case Kind::Scalar: {
    bool IsQuoted = Text[Node.Begin] == '\'' || Text[Node.Begin] == '"';
    return insert(Node.End - IsQuoted, Comma + List);
  }
  case Kind::BlockScalar:
    return insertLines(Node.End, (Comma + List).str(),
                       indentOf(Node.End) + (Old.empty() ? 2 : 0));
  case Kind::Sequence:
    break;
  default:
    return wrongShape(Key);
  }

  std::vector<std::string> Quoted;
  transform(Words, std::back_inserter(Quoted), yamlQuoted);
  size_t Begin = valueBegin(Node);
  if (Node.Children.empty())
    return insert(Begin + 1, join(Quoted, ", "));
  const YamlNode &Last = Node.Children.back();
  if (Last.Is != Kind::Scalar)
    return wrongShape(Key);
  if (Text[Begin] == '[')
    return insert(Last.End, ", " + join(Quoted, ", "));
  return insertLines(Last.End, "- " + join(Quoted, "\n- "), columnOf(Begin));
}

Error YamlText::replace(const YamlNode &Scalar, size_t After, StringRef New) {
  if (Scalar.Is != Kind::Scalar)
    return wrongShape(Scalar.Key);
  return insert(Scalar.Begin, New, Scalar.End - Scalar.Begin + After);
}

Error YamlText::addDocument(StringRef Lines) {
  bool IsEmpty = skipBlanks(0) == Text.size();
  return insertLines(text().rtrim().size(),
                     ((IsEmpty ? "" : "---\n") + Lines).str(), 0);
}

} // namespace cudalint
