//===- CompilerCalls.cpp - Finds the compiler in a build's command --------===//

#include "Frontend/Project/CompilerCalls.h"
#include "Support/FileNames.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include <map>

using namespace llvm;

namespace cudalint {

using Kind = ShellWord::Kind;
using Words = ArrayRef<ShellWord>;

static constexpr StringLiteral Shells[] = {"sh", "bash", "dash", "ksh", "zsh"};

/// They may come before a command, and change nothing about it.
static constexpr StringLiteral Keywords[] = {
    "{", "!", "if", "then", "else", "elif", "do", "builtin", "export"};

/// Their arguments are never a command, whatever they look like.
static constexpr StringLiteral Utilities[] = {
    ":",  "echo",  "printf", "test",  "[",     "cp",  "mv",   "ln",
    "rm", "mkdir", "touch",  "which", "bin2c", "xxd", "gzip", "sed"};

/// The options after which `env` and `cmake -E` name the command's folder.
static constexpr StringLiteral FolderOptions[] = {"-C", "--chdir", "chdir"};

namespace {

/// A variable of the environment that stands for flags.
struct FlagVariable {
  StringLiteral Name;
  /// What its parts are separated by, and the flag that each is the value of.
  StringLiteral Separators, Flag;
  bool ComesFirst = false;
};

constexpr FlagVariable FlagVariables[] = {
    {"NVCC_PREPEND_FLAGS", " \t", "", true},
    {"NVCC_APPEND_FLAGS", " \t", ""},
    {"CPATH", ":", "-I"},
    {"CPLUS_INCLUDE_PATH", ":", "-isystem"}};

/// What one command of a line leaves to the next.
struct ShellState {
  std::string Folder;
  std::vector<std::string> PushedFolders = {};
  std::map<std::string, std::string> Variables = {};
};

struct CallFinder {
  void readLine(const ShellLine &Line, ShellState State);
  void readCommand(Words Command, ShellState &State);
  void readProgram(Words Command, ShellState State);
  void addCall(Words Command, const ShellState &State);

  StringRef File;
  /// Those that name the file, and those that may hide it in a file of options.
  std::vector<CompilerCall> Naming = {}, Others = {};
  bool HasOpenQuote = false;
};

} // namespace

static StringRef programOf(const ShellWord &Word) {
  return sys::path::filename(Word.Text);
}

static bool isAssignment(StringRef Word) {
  const StringRef Name =
      Word.take_while([](char C) { return isAlnum(C) || C == '_'; });
  return !Name.empty() && Word.substr(Name.size()).starts_with("=");
}

static bool isCompiler(const ShellWord &Word) {
  static const Regex Name(
      "^[^.]*nvcc|(^|-)(clang(\\+\\+)?|gcc|[gc]\\+\\+|cc|CC)(-?[0-9.]+)?$");
  return !StringRef(Word.Text).starts_with("-") && !isAssignment(Word.Text) &&
         Name.match(programOf(Word));
}

static bool isCompilerFlag(const ShellWord &Word) {
  static const Regex Flag("^(-c$|-d?c$|-x|-[DI].|-I$|-isystem|--?std|-ccbin|"
                          "--?(gencode|generate-code|arch|options-file)|@)");
  return Flag.match(Word.Text);
}

/// What `bash -o pipefail -ec SCRIPT` runs; null if the shell runs a file.
static const ShellWord *scriptOf(Words Shell) {
  for (size_t Next = 1; Next + 1 < Shell.size(); ++Next) {
    const StringRef Option = Shell[Next].Text;
    if (!Option.starts_with("-"))
      break;
    if (Option.starts_with("--"))
      continue;
    if (Option.contains('c'))
      return &Shell[Next + 1];
    Next += Option.ends_with("o");
  }
  return nullptr;
}

void CallFinder::addCall(Words Command, const ShellState &State) {
  CompilerCall Call{State.Folder, {}, ""};
  bool NamesFile = false;
  for (const ShellWord &Word : Command) {
    const StringRef Text = Word.Text;
    // Automake writes `test -f a.cu || echo src/`a.cu.
    const bool IsFile =
        Word.Is == Kind::Substitution
            ? Text.ends_with(sys::path::filename(File))
            : programOf(Word) == sys::path::filename(File) &&
                  realPath(fullPath(Text, State.Folder)) == realPath(File);
    NamesFile |= IsFile;
    if (Word.Is == Kind::Substitution && !IsFile && !Call.Words.empty() &&
        !is_contained({"-o", "-MF", "-MT", "-ccbin"}, Call.Words.back()) &&
        !sys::path::has_extension(Text))
      Call.Failure = "its command takes flags from '" + Word.Text +
                     "', which only a shell can expand";
    Call.Words.push_back(Word.Text);
  }
  for (const FlagVariable &Each : FlagVariables) {
    const auto Set = State.Variables.find(Each.Name.str());
    if (Set == State.Variables.end())
      continue;
    SmallVector<StringRef> Parts, Flags;
    SplitString(Set->second, Parts, Each.Separators);
    for (const StringRef Part : Parts)
      Flags.append({Each.Flag, Part});
    erase(Flags, "");
    Call.Words.insert(Each.ComesFirst ? Call.Words.begin() + 1
                                      : Call.Words.end(),
                      Flags.begin(), Flags.end());
  }
  (NamesFile ? Naming : Others).push_back(std::move(Call));
}

/// Any program may stand before the compiler: ccache, time, libtool, a script.
void CallFinder::readProgram(Words Command, ShellState State) {
  Words Unknown = Command;
  bool MayBeValue = false;
  for (; !Command.empty() && !isCompilerFlag(Command.front());
       Command = Command.drop_front()) {
    StringRef Word = Command.front().Text;
    if (isCompiler(Command.front()))
      return addCall(Command, State);
    if (is_contained(Utilities, programOf(Command.front())) ||
        (programOf(Command.front()) == "cmake" && Command.size() > 1 &&
         Command[1].Text != "-E"))
      return;
    if (is_contained(Shells, programOf(Command.front()))) {
      if (const ShellWord *Script = scriptOf(Command))
        return readLine(splitShellLine(Script->Text), std::move(State));
    } else if (isAssignment(Word)) {
      State.Variables[Word.split('=').first.str()] = Word.split('=').second;
    } else if (Word.consume_front("--chdir=")) {
      State.Folder = fullPath(Word, State.Folder);
    } else if (is_contained(FolderOptions, Word) && Command.size() > 1) {
      Command = Command.drop_front();
      State.Folder = fullPath(Command.front().Text, State.Folder);
    } else if (!MayBeValue && !Word.starts_with("-") && !holdsCode(Word)) {
      Unknown = Command;
    }
    MayBeValue = Word.starts_with("-") && Word != "--";
  }
  // A compiler under a name of the project's own is known by its flags.
  if (!Command.empty())
    addCall(Unknown, State);
}

void CallFinder::readCommand(Words Command, ShellState &State) {
  Command = Command.drop_while(
      [](const ShellWord &Word) { return is_contained(Keywords, Word.Text); });
  if (Command.empty())
    return;
  const StringRef Program = Command.front().Text;
  if (Program == "cd" || Program == "pushd") {
    if (Program == "pushd")
      State.PushedFolders.push_back(State.Folder);
    State.Folder = fullPath(Command.back().Text, State.Folder);
  } else if (Program == "popd" && !State.PushedFolders.empty()) {
    State.Folder = State.PushedFolders.back();
    State.PushedFolders.pop_back();
  } else if (all_of(Command, [](const ShellWord &Word) {
               return isAssignment(Word.Text);
             })) {
    for (const ShellWord &Word : Command) {
      auto [Name, Value] = StringRef(Word.Text).split('=');
      State.Variables[Name.str()] = Value;
    }
  } else {
    readProgram(Command, State);
  }
}

void CallFinder::readLine(const ShellLine &Line, ShellState State) {
  HasOpenQuote |= Line.HasOpenQuote;
  std::vector<ShellState> Outer;
  std::vector<ShellWord> Command;
  for (Words Rest = Line.Words; !Rest.empty();) {
    const ShellWord &Word = Rest.consume_front();
    if (Word.Is == Kind::Plain || Word.Is == Kind::Substitution)
      Command.push_back(Word);
    else if (Word.Is == Kind::Redirection)
      Rest = Rest.drop_front(!Rest.empty());
    else
      readCommand(std::exchange(Command, {}), State);
    if (Word.Is == Kind::Open) {
      Outer.push_back(State);
    } else if (Word.Is == Kind::Close && !Outer.empty()) {
      State = std::move(Outer.back());
      Outer.pop_back();
    }
  }
  readCommand(Command, State);
}

std::vector<CompilerCall> compilerCallsIn(const ShellLine &Line, StringRef File,
                                          StringRef Folder) {
  CallFinder Finder{File};
  Finder.readLine(Line, {Folder.str()});
  std::vector<CompilerCall> Calls =
      std::move(Finder.Naming.empty() ? Finder.Others : Finder.Naming);
  if (Finder.HasOpenQuote) {
    if (Calls.empty())
      Calls.push_back({Folder.str(), {"cc"}, ""});
    for (CompilerCall &Call : Calls)
      Call.Failure = "its command has an unclosed quote";
  }
  return Calls;
}

} // namespace cudalint
