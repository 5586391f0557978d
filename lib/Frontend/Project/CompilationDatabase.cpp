//===- CompilationDatabase.cpp - The CUDA commands of a build -------------===//

#include "Frontend/Project/CompilationDatabase.h"
#include "Frontend/Project/CompilerCalls.h"
#include "Report/JsonFile.h"
#include "Support/FileNames.h"
#include "Support/Printable.h"
#include "Support/TextFile.h"
#include "clang/Tooling/CompilationDatabase.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace clang::tooling;

namespace cudalint {

static constexpr StringLiteral DatabaseName = "compile_commands.json";

namespace {

/// An entry of the file, with the calls of a compiler that its command makes.
struct WrittenEntry {
  std::string File;
  std::vector<CompilerCall> Calls;
};

} // namespace

/// Ninja writes an entry with an empty command for each phony target.
static bool isEmpty(const json::Object &Entry) {
  if (const json::Array *Words = Entry.getArray("arguments"))
    return Words->empty() && Entry.getString("command").value_or("").empty();
  return Entry.getString("command").value_or("?").trim().empty();
}

static StringRef faultOfEntry(const json::Object &Entry) {
  if (Entry.getString("file").value_or("").trim().empty())
    return "has no 'file'";
  if (!Entry.getString("directory"))
    return "has no 'directory'";
  const json::Array *Words = Entry.getArray("arguments");
  if (!Words && !Entry.getString("command"))
    return "has neither a 'command' nor 'arguments'";
  if (Words && !all_of(*Words, std::mem_fn(&json::Value::getAsString)))
    return "has 'arguments' that are not strings";
  return "";
}

/// Bytes turns a string of the file into the bytes that the system knows.
static WrittenEntry readEntry(const json::Object &Entry, StringRef Base,
                              function_ref<std::string(StringRef)> Bytes) {
  ShellLine Line;
  if (const json::Array *Words = Entry.getArray("arguments"))
    for (const json::Value &Word : *Words)
      Line.Words.push_back(asShellWord(Bytes(*Word.getAsString())));
  if (Line.Words.empty())
    Line = splitShellLine(Bytes(*Entry.getString("command")));
  const std::string Folder =
      fullPath(Bytes(*Entry.getString("directory")), Base);
  const std::string File = fullPath(Bytes(*Entry.getString("file")), Folder);
  return {File, compilerCallsIn(Line, File, Folder)};
}

static Expected<std::vector<WrittenEntry>> readEntries(StringRef Path) {
  Expected<std::string> Text = readText(Path);
  if (!Text)
    return Text.takeError();
  auto Refuse = [&](const Twine &Why) {
    return createStringError("'" + Path +
                             "' is not a compilation database: " + Why);
  };
  Expected<json::Value> Whole = parseJson(utf8OrLatin1(*Text));
  if (!Whole)
    return Refuse(toString(Whole.takeError()));
  if (!Whole->getAsArray())
    return Refuse("it is not a list of entries");
  // Build tools copy a path's bytes as they are, so those must come back.
  auto Bytes = [WasUtf8 = json::isUTF8(*Text)](StringRef Value) {
    std::wstring Latin1;
    return WasUtf8 || !ConvertUTF8toWide(Value, Latin1)
               ? Value.str()
               : std::string(Latin1.begin(), Latin1.end());
  };
  const std::string Base = folderOf(fullPath(Path));
  std::vector<WrittenEntry> Entries;
  for (auto [Index, Each] : enumerate(*Whole->getAsArray())) {
    const json::Object *Entry = Each.getAsObject();
    if (Entry && isEmpty(*Entry))
      continue;
    if (StringRef Fault = Entry ? faultOfEntry(*Entry) : "is not an object";
        !Fault.empty())
      return Refuse("entry " + Twine(Index + 1) + " " + Fault);
    Entries.push_back(readEntry(*Entry, Base, Bytes));
  }
  return Entries;
}

Expected<std::vector<CompileCommand>> readCommands(StringRef Path) {
  auto Entries = readEntries(Path);
  if (!Entries)
    return Entries.takeError();
  std::vector<CompileCommand> Commands;
  for (WrittenEntry &Entry : *Entries)
    for (CompilerCall &Call : Entry.Calls)
      Commands.emplace_back(Call.Folder, Entry.File, std::move(Call.Words), "");
  return Commands;
}

static DatabaseEntry entryOf(const std::string &File,
                             const CompilerCall &Call) {
  DatabaseEntry Entry{File, realPath(File), {}, Call.Failure};
  if (Error Failure =
          readCommand(Call.Words, File, Call.Folder).moveInto(Entry.Flags)) {
    Entry.Failure = toString(std::move(Failure));
    Entry.Flags.IsCuda = isCudaSource(File);
  }
  return Entry;
}

Expected<Database> loadDatabase(StringRef Path) {
  Database Result;
  Result.Path = sys::fs::is_directory(Path) ? fullPath(DatabaseName, Path)
                                            : fullPath(Path);
  auto Written = readEntries(Result.Path);
  if (!Written)
    return Written.takeError();

  std::map<std::pair<std::string, std::vector<std::string>>, size_t> Known;
  auto Add = [&](DatabaseEntry Entry) {
    auto [At, IsNew] = Known.try_emplace(
        {Entry.RealFile, Entry.Flags.Arguments}, Result.Entries.size());
    if (IsNew)
      return Result.Entries.push_back(std::move(Entry));
    // Of a repeated command, only the targets are new.
    Entry.Flags.Arguments.clear();
    DatabaseEntry &First = Result.Entries[At->second];
    First.Flags.append(Entry.Flags);
    if (First.Failure.empty())
      First.Failure = Entry.Failure;
  };
  for (const auto &[File, Calls] : *Written) {
    if (Calls.empty())
      Result.OtherFiles.insert(realPath(File));
    for (const CompilerCall &Call : Calls)
      if (DatabaseEntry Entry = entryOf(File, Call); Entry.Flags.IsCuda)
        Add(std::move(Entry));
      else if (Result.OtherFiles.insert(Entry.RealFile).second &&
               isHostSource(File))
        Result.HostEntries.push_back(std::move(Entry));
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
