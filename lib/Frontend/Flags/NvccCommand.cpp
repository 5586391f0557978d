//===- NvccCommand.cpp - Spells nvcc's flags as Clang's -------------------===//

#include "Frontend/Flags/NvccCommand.h"
#include "Frontend/Flags/NvccOptions.h"
#include "Support/FileNames.h"
#include "Support/TextFile.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/StringSaver.h"
#include <optional>

using namespace llvm;

namespace cudalint {

using Takes = NvccOption::Takes;
using Means = NvccOption::Means;
using Words = std::vector<std::string>;

static Words splitWords(StringRef Text) {
  BumpPtrAllocator Memory;
  StringSaver Saver(Memory);
  SmallVector<const char *> Split;
  cl::TokenizeGNUCommandLine(Text, Saver, Split);
  return {Split.begin(), Split.end()};
}

/// Splits at commas that are not escaped, quoted or in brackets.
static Words splitList(StringRef List) {
  Words Items(1);
  bool InQuotes = false;
  int Depth = 0;
  while (!List.empty()) {
    if (List.consume_front("\\,")) {
      Items.back() += ',';
      continue;
    }
    char C = List.front();
    List = List.drop_front();
    InQuotes ^= C == '"';
    Depth += InQuotes ? 0 : (C == '(' || C == '{') - (C == ')' || C == '}');
    if (C == ',' && !InQuotes && Depth <= 0)
      Items.emplace_back();
    else
      Items.back() += C;
  }
  erase(Items, "");
  return Items;
}

/// The option that Word starts, and the value that is joined to it, if any.
static std::pair<const NvccOption *, std::optional<StringRef>>
findOption(StringRef Word) {
  auto [Name, Value] = Word.split('=');
  for (const NvccOption &Option : nvccOptions())
    if (Name == Option.Long || Name == Option.Short)
      return {&Option,
              Name == Word ? std::nullopt : std::optional<StringRef>(Value)};
  // "-t4" is nvcc's, but "-target" and "-Ofast" are the host compiler's.
  const bool IsNumber = Word.size() > 2 && all_of(Word.drop_front(2), isDigit);
  for (const NvccOption &Option : nvccOptions())
    if (Option.Argument != Takes::Nothing &&
        Word.take_front(2) == Option.Short &&
        (IsNumber || is_contained<StringRef>({"-D", "-U", "-I"}, Option.Short)))
      return {&Option, Word.drop_front(2)};
  return {nullptr, std::nullopt};
}

namespace {

class Translator {
public:
  Translator(StringRef Folder, bool IsNvcc) : Folder(Folder), IsNvcc(IsNvcc) {}

  Expected<Words> run(ArrayRef<std::string> Flags) {
    if (Error Failure = add(Flags))
      return Failure;
    append_range(Result, Last);
    return std::move(Result);
  }

private:
  Error add(ArrayRef<std::string> Flags);
  Error addFile(StringRef Name);
  Error addValue(const NvccOption &Option, StringRef Value);

  /// Ends files that name themselves.
  static constexpr unsigned MostFiles = 256;

  StringRef Folder;
  bool IsNvcc;
  unsigned FilesRead = 0;
  Words Result, Last;
};

} // namespace

Error Translator::add(ArrayRef<std::string> Flags) {
  while (!Flags.empty()) {
    StringRef Word = Flags.consume_front();
    if (Word.consume_front("@")) {
      if (Error Failure = addFile(Word))
        return Failure;
      continue;
    }
    auto [Option, Value] = findOption(IsNvcc ? Word : "");
    if (!Option) {
      Result.push_back(Word.str());
      // The word after one of these belongs to another tool.
      if (!Flags.empty() && (Word == "-Xclang" || Word == "-mllvm"))
        Result.push_back(Flags.consume_front());
      continue;
    }
    if (Option->Argument != Takes::Nothing && !Value) {
      // Clang's -Werror has no value.
      if (Word == "-Werror" && (Flags.empty() || Flags.front()[0] == '-'))
        continue;
      if (Flags.empty())
        return createStringError("compiler flag '" + Word + "' needs a value");
      Value = Flags.consume_front();
    }
    Words Values = Option->Argument == Takes::List
                       ? splitList(*Value)
                       : Words{Value.value_or("").str()};
    for (StringRef Each : Values)
      if (Error Failure = addValue(*Option, Each))
        return Failure;
  }
  return Error::success();
}

Error Translator::addFile(StringRef Name) {
  std::string Path = fullPath(Name, Folder);
  if (++FilesRead > MostFiles)
    return createStringError("files of options name each other without end, "
                             "at '" +
                             Path + "'");
  Expected<std::string> Text = readText(Path);
  if (!Text)
    return Text.takeError();
  // An open quote swallows the word that is added here.
  Words Flags = splitWords(*Text + "\n\nend");
  if (Flags.back() != "end")
    return createStringError("'" + Path + "' has a quote that is not closed");
  Flags.pop_back();
  return add(Flags);
}

Error Translator::addValue(const NvccOption &Option, StringRef Value) {
  switch (Option.Meaning) {
  case Means::Nothing:
    break;
  case Means::ClangFlag:
    // nvcc hands paths to a shell, which takes their quotes off.
    Result.push_back(
        (Option.ForClang + (Option.Short == "-D" ? Value : Value.trim('"')))
            .str());
    break;
  case Means::ClangFlagIf:
    if (Value == Option.When)
      Result.push_back(Option.ForClang.str());
    break;
  case Means::LastClangFlagIf:
    if (Value == Option.When)
      Last.push_back(Option.ForClang.str());
    break;
  case Means::HostFlags:
    for (const std::string &Flag : splitWords(Value.trim('"')))
      Result.push_back(Flag);
    break;
  case Means::OptionsFile:
    return addFile(Value.trim('"'));
  case Means::Targets:
    Result.push_back(("--offload-arch=" + Value).str());
    break;
  case Means::Language:
    Result.push_back(Value == "cu" ? "-xcuda" : ("-x" + Value).str());
    break;
  }
  return Error::success();
}

Expected<Words> translateNvccFlags(ArrayRef<std::string> Flags,
                                   StringRef Folder) {
  return Translator(Folder, /*IsNvcc=*/true).run(Flags);
}

Expected<Words> expandResponseFiles(ArrayRef<std::string> Flags,
                                    StringRef Folder) {
  return Translator(Folder, /*IsNvcc=*/false).run(Flags);
}

} // namespace cudalint
