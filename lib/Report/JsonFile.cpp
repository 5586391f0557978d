//===- JsonFile.cpp - The frame of the JSON files that we read back -------===//

#include "Report/JsonFile.h"
#include "Support/Printable.h"
#include "Support/SourceText.h"

using namespace llvm;

namespace cudalint {

static std::string label(const JsonKind &Kind) {
  return ("cuda-lint " + Kind.Name).str();
}

void writeJsonFile(raw_ostream &OS, const JsonKind &Kind,
                   function_ref<void(json::OStream &)> Body) {
  json::OStream J(OS, 2);
  J.object([&] {
    J.attribute("kind", label(Kind));
    J.attribute("version", Kind.Version);
    Body(J);
  });
  OS << '\n';
}

/// LLVM's parser recurses without a limit.
static bool isTooDeep(StringRef Text) {
  constexpr int MostLevels = 64;
  int Depth = 0;
  bool InString = false;
  for (size_t I = 0; I < Text.size() && Depth <= MostLevels; ++I) {
    if (Text[I] == '"')
      InString = !InString;
    else if (InString)
      I += Text[I] == '\\';
    else
      Depth +=
          StringRef("[{").contains(Text[I]) - StringRef("]}").contains(Text[I]);
  }
  return Depth > MostLevels;
}

Expected<json::Value> parseJson(StringRef Text) {
  if (Text.trim().empty())
    return createStringError("the file is empty");
  if (isTooDeep(Text))
    return createStringError("it is nested too deeply");
  Expected<json::Value> Value = json::parse(Text);
  if (!Value)
    return createStringError("it is not JSON: " + toString(Value.takeError()));
  return Value;
}

static Expected<json::Value> parse(StringRef Text, const JsonKind &Kind) {
  Expected<json::Value> Value = parseJson(Text);
  if (!Value)
    return Value;
  const json::Object *Frame = Value->getAsObject();
  if (!Frame || Frame->getString("kind") != label(Kind))
    return createStringError("it was not written by " + Kind.Flag);
  std::optional<int64_t> Version = Frame->getInteger("version");
  if (Version != Kind.Version)
    return createStringError(
        "it has " + (Version ? "version " + Twine(*Version) : "no version") +
        ", and this cuda-lint reads version " + Twine(Kind.Version));
  return Value;
}

Error readJsonFile(StringRef Path, const JsonKind &Kind,
                   function_ref<bool(const json::Value &, json::Path)> Body) {
  Expected<SourceText> Source = SourceText::read(Path);
  if (!Source)
    return createStringError("cannot read the " + Kind.Name + " " +
                             toString(Source.takeError()));
  Expected<json::Value> Value = parse(utf8OrLatin1(Source->content()), Kind);
  json::Path::Root Root(Kind.Name);
  if (Value && Body(*Value, Root))
    return Error::success();
  return createStringError(
      "cannot read the " + Kind.Name + " '" + Path +
      "': " + toString(Value ? Root.getError() : Value.takeError()));
}

} // namespace cudalint
