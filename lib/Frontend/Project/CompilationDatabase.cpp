//===- CompilationDatabase.cpp - The CUDA commands of a build -------------===//

#include "Frontend/Project/CompilationDatabase.h"
#include "Report/JsonFile.h"
#include "Support/FileNames.h"
#include "Support/Printable.h"
#include "Support/TextFile.h"
#include "clang/Tooling/JSONCompilationDatabase.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace clang::tooling;

namespace cudalint {

static constexpr StringLiteral DatabaseName = "compile_commands.json";

static bool isText(const json::Value *Value) {
  return Value && !Value->getAsString().value_or("").trim().empty();
}

static StringRef faultOfEntry(const json::Object &Entry) {
  if (!isText(Entry.get("file")))
    return "has no 'file'";
  if (!Entry.getString("directory"))
    return "has no 'directory'";
  const json::Array *Words = Entry.getArray("arguments");
  if (Words ? Words->empty() : !isText(Entry.get("command")))
    return "has neither a 'command' nor 'arguments'";
  if (Words && !all_of(*Words, std::mem_fn(&json::Value::getAsString)))
    return "has 'arguments' that are not strings";
  return "";
}

/// Clang reads the file as YAML: it takes one that was cut short, and null for
/// a word.
static std::string faultOfDatabase(StringRef Text) {
  auto Whole = parseJson(utf8OrLatin1(Text));
  if (!Whole)
    return toString(Whole.takeError());
  if (const json::Array *Entries = Whole->getAsArray())
    for (auto [Index, Each] : enumerate(*Entries))
      if (const json::Object *Entry = Each.getAsObject())
        if (StringRef Fault = faultOfEntry(*Entry); !Fault.empty())
          return ("entry " + Twine(Index + 1) + " " + Fault).str();
  return "";
}

Expected<std::vector<CompileCommand>> readCommands(StringRef Path) {
  Expected<std::string> Text = readText(Path);
  if (!Text)
    return Text.takeError();
  std::string Problem = faultOfDatabase(*Text);
  if (Problem.empty())
    if (auto Loaded = JSONCompilationDatabase::loadFromBuffer(
            *Text, Problem, JSONCommandLineSyntax::Gnu))
      return Loaded->getAllCompileCommands();
  return createStringError("'" + Path +
                           "' is not a compilation database: " + Problem);
}

static std::optional<DatabaseEntry> readEntry(const CompileCommand &Command,
                                              StringRef DatabaseFolder) {
  std::string Folder = fullPath(Command.Directory, DatabaseFolder);
  DatabaseEntry Entry;
  Entry.File = fullPath(Command.Filename, Folder);
  Entry.RealFile = realPath(Entry.File);
  if (Error Failure = readCommand(Command.CommandLine, Entry.File, Folder)
                          .moveInto(Entry.Flags)) {
    Entry.Failure = toString(std::move(Failure));
    Entry.Flags.IsCuda = isCudaSource(Entry.File);
  }
  if (!Entry.Flags.IsCuda)
    return std::nullopt;
  return Entry;
}

Expected<Database> loadDatabase(StringRef Path) {
  Database Result;
  Result.Path = sys::fs::is_directory(Path) ? fullPath(DatabaseName, Path)
                                            : fullPath(Path);
  auto Commands = readCommands(Result.Path);
  if (!Commands)
    return Commands.takeError();

  std::map<std::pair<std::string, std::vector<std::string>>, size_t> Known;
  for (const CompileCommand &Command : *Commands) {
    auto Entry = readEntry(Command, folderOf(Result.Path));
    if (!Entry) {
      Result.OtherFiles.insert(realPath(
          fullPath(Command.Filename,
                   fullPath(Command.Directory, folderOf(Result.Path)))));
      continue;
    }
    auto [At, IsNew] = Known.try_emplace(
        {Entry->RealFile, Entry->Flags.Arguments}, Result.Entries.size());
    if (IsNew) {
      Result.Entries.push_back(std::move(*Entry));
      continue;
    }
    // Of a repeated command, only the targets are new.
    Entry->Flags.Arguments.clear();
    Result.Entries[At->second].Flags.append(Entry->Flags);
  }
  return Result;
}

static std::optional<std::string> databaseIn(StringRef Folder) {
  std::vector<std::string> Places;
  std::error_code Failure;
  for (sys::fs::directory_iterator It(Folder, Failure), End;
       !Failure && It != End; It.increment(Failure)) {
    StringRef Name = sys::path::filename(It->path());
    if (Name.contains_insensitive("build") || Name == "out")
      Places.push_back(It->path());
  }
  sort(Places);
  Places.insert(Places.begin(), Folder.str());
  for (const std::string &Place : Places)
    if (std::string Path = fullPath(DatabaseName, Place); sys::fs::exists(Path))
      return Path;
  return std::nullopt;
}

std::optional<std::string> findDatabase(StringRef Folder) {
  for (; !Folder.empty(); Folder = sys::path::parent_path(Folder)) {
    if (std::optional<std::string> Path = databaseIn(Folder))
      return Path;
    if (sys::fs::exists(Folder + "/.git"))
      break;
  }
  return std::nullopt;
}

} // namespace cudalint
