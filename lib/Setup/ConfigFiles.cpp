//===- ConfigFiles.cpp - What each configuration file needs ---------------===//

#include "Setup/ConfigFiles.h"
#include "Frontend/Project/Configuration.h"
#include "Setup/StockFlags.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudalint {

using Kind = YamlNode::Kind;

/// Follows a value that the next run may renew.
static constexpr StringLiteral Mark = " # found by cuda-lint init";

static Error enableChecks(YamlText &File, const ProjectFacts &Project,
                          Phrases &Done) {
  if (Project.HasParentConfig && File.text().empty()) {
    if (Error Failure = File.addKey("InheritParentConfig", "true"))
      return Failure;
    Done.emplace_back("kept the configuration of the folders above");
  }
  SmallVector<StringRef> Globs;
  SplitString(File["Checks"].Value, Globs, ", \t\r\n");
  for (const YamlNode &Item : File["Checks"].Children)
    SplitString(Item.Value, Globs, ", \t\r\n");
  std::vector<std::string> Words = {"cuda-*", "-cuda-unchecked-api-call"};
  for (StringRef Glob : Globs) {
    if (Glob.starts_with("cuda") || Glob == "-cuda-*")
      return Error::success();
    // The last glob wins, so what the user has turned off is said again.
    if (Glob.starts_with("-cuda") && !is_contained(Words, Glob))
      Words.push_back(Glob.str());
  }
  Done.emplace_back("turned the cuda-* checks on");
  return File.appendWords("Checks", Words);
}

/// CheckOptions is a mapping, or a sequence of keys with values.
static const YamlNode &optionOf(const YamlText &File, StringRef Name) {
  for (const YamlNode &Item : File["CheckOptions"].Children)
    if (Item["key"].Value == Name)
      return Item["value"];
  return File["CheckOptions"][Name];
}

static bool isMarked(const YamlText &File, const YamlNode &Value) {
  return Value.exists() && File.text().substr(Value.End).starts_with(Mark);
}

/// A value that the user has named replaces any other, and gets no mark.
static Error setOption(YamlText &File, StringRef Name, StringRef Value,
                       bool IsNamed, Phrases &Done) {
  const YamlNode &Old = optionOf(File, Name);
  bool WasFound = isMarked(File, Old);
  bool Stays = IsNamed ? Old.Value == Value && !WasFound
                       : Old.Value == Value || !WasFound;
  if (Value.empty() || (Old.exists() && Stays))
    return Error::success();
  Done.push_back(("set " + Name + " to " + Value).str());
  std::string Key = Name.str(), Quoted = yamlQuoted(Value);
  std::string Marked = IsNamed ? Quoted : Quoted + Mark.str();
  if (Old.exists())
    return File.replace(Old, WasFound ? Mark.size() : 0, Marked);
  if (File["CheckOptions"].Is == Kind::Sequence)
    return File.addItem("CheckOptions", Kind::Sequence,
                        {"- key: " + Key + "\n  value: " + Marked,
                         "{key: " + Key + ", value: " + Quoted + "}"});
  return File.addItem("CheckOptions", Kind::Mapping,
                      {Key + ": " + Marked, Key + ": " + Quoted});
}

std::optional<std::string> hideFoundTargets(StringRef Text) {
  auto File = expectedToOptional(YamlText::parse(Text.str(), ""));
  if (!File)
    return std::nullopt;
  const YamlNode &Value = optionOf(*File, "GpuArch");
  size_t Key = Text.take_front(Value.Begin).rfind("GpuArch");
  if (!isMarked(*File, Value) || Key == StringRef::npos)
    return std::nullopt;
  // clang-tidy ignores an option that no check asks for.
  std::string Hidden = Text.str();
  Hidden[Key] = 'X';
  return Hidden;
}

static Error addWords(YamlText &File, StringRef Key,
                      ArrayRef<std::string> Words, Phrases &Done) {
  std::vector<std::string> New;
  for (const std::string &Word : Words)
    if (none_of(File[Key].Children,
                [&](const YamlNode &Item) { return Item.Value == Word; }))
      New.push_back(yamlQuoted(Word));
  if (New.empty())
    return Error::success();
  Done.push_back("added " + join(New, ", ") + " to " + Key.str());
  return File.addItem(Key, Kind::Sequence,
                      {"- " + join(New, "\n- "), join(New, ", ")});
}

static Error validateClangTidy(const YamlText &File) {
  if (File.documents().empty() || File.documents().front().Children.empty())
    return Error::success();
  return parseConfig(File.text(), ".clang-tidy").takeError();
}

static Expected<Phrases> completeClangTidy(YamlText &File,
                                           const ProjectFacts &Project) {
  Phrases Done;
  if (Error Failure = validateClangTidy(File))
    return Failure;
  if (Error Failure = enableChecks(File, Project, Done))
    return Failure;
  if (Error Failure = setOption(File, "cuda-unchecked-launch.CheckMacro",
                                Project.CheckingMacro, /*IsNamed=*/false, Done))
    return Failure;
  if (Error Failure = setOption(File, "GpuArch", Project.Targets,
                                Project.TargetsAreNamed, Done))
    return Failure;
  if (Error Failure =
          addWords(File, "ExtraArgsBefore",
                   {"--config-user-dir=" + StockFlagsFolder.str()}, Done))
    return Failure;
  if (Error Failure = addWords(File, "RemovedArgs", Project.RemovedWords, Done))
    return Failure;
  if (Error Failure = validateClangTidy(File))
    return Failure;
  return Done;
}

/// The value for every file: that of the last fragment without a condition.
static StringRef clangdSetting(const YamlText &File, ArrayRef<StringRef> Keys) {
  for (const YamlNode &Fragment : reverse(File.documents())) {
    const YamlNode *Node = &Fragment;
    for (StringRef Key : Keys)
      Node = &(*Node)[Key];
    if (Node->exists() && !Fragment["If"].exists())
      return Node->Value;
  }
  return "";
}

static bool needsDatabase(const YamlText &File, const ProjectFacts &Project) {
  StringRef Named =
      clangdSetting(File, {"CompileFlags", "CompilationDatabase"});
  if (Named.empty())
    // clangd looks in the last two by itself.
    return !is_contained<StringRef>({"", ".", "build"}, Project.Build);
  return Project.BuildIsNamed &&
         sys::path::remove_leading_dotslash(Named).rtrim('/') != Project.Build;
}

static Expected<Phrases> completeClangd(YamlText &File,
                                        const ProjectFacts &Project) {
  Phrases Done;
  std::string Lines;
  if (needsDatabase(File, Project)) {
    Lines +=
        "CompileFlags:\n  CompilationDatabase: " + yamlQuoted(Project.Build) +
        "\n";
    Done.push_back("named the build in '" + Project.Build + "'");
  }
  StringRef Filter =
      clangdSetting(File, {"Diagnostics", "ClangTidy", "FastCheckFilter"});
  if (Filter != "Loose" && Filter != "None") {
    Lines += "Diagnostics:\n"
             "  ClangTidy:\n"
             "    # Without this, cuda-clangd runs none of the cuda-* checks.\n"
             "    FastCheckFilter: Loose\n";
    Done.emplace_back("let clangd run the checks");
  }
  if (!Lines.empty())
    if (Error Failure = File.addDocument(Lines))
      return Failure;
  return Done;
}

static Expected<Phrases> completePreCommit(YamlText &File,
                                           const ProjectFacts &) {
  for (const YamlNode &Repository : File["repos"].Children)
    for (const YamlNode &Hook : Repository["hooks"].Children)
      if (Hook["id"].Value == "cuda-lint")
        return Phrases();
  const std::vector<std::string> Hook = {
      "id: cuda-lint",
      "name: cuda-lint",
      "entry: cuda-lint --affected",
      "language: system",
      R"(files: '(?i)\.(cuh?|c|cc|[ch]pp|[ch]xx|hh?|inc|inl|[it]pp)$')",
      "require_serial: true"};
  if (Error Failure = File.addItem(
          "repos", Kind::Sequence,
          {"- repo: local\n  hooks:\n    - " + join(Hook, "\n      "),
           "{repo: local, hooks: [{" + join(Hook, ", ") + "}]}"}))
    return Failure;
  return Phrases{"added the hook cuda-lint"};
}

ArrayRef<ConfigFile> configFiles() {
  static constexpr ConfigFile All[] = {
      {".clang-tidy", completeClangTidy},
      {".clangd", completeClangd},
      {".pre-commit-config.yaml", completePreCommit}};
  return All;
}

Expected<Phrases> ConfigFile::complete(YamlText &File,
                                       const ProjectFacts &Project) const {
  Expected<Phrases> Done = Add(File, Project);
  if (!Done)
    return Done;
  // LLVM's parser takes some broken files, and then misreads what follows.
  if (expectedToOptional(Add(File, Project)) != Phrases())
    return createStringError(Name +
                             ": cannot add to it in the form that it has");
  return Done;
}

} // namespace cudalint
