//===- ShellWords.cpp - Splits a line of the shell into words -------------===//

#include "Frontend/Project/ShellWords.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudalint {

using Kind = ShellWord::Kind;

/// Each comes before those that it starts with.
static constexpr std::pair<StringLiteral, Kind> Operators[] = {
    {"&&", Kind::Separator},    {"||", Kind::Separator},
    {"2>>", Kind::Redirection}, {"2>&", Kind::Redirection},
    {"1>&", Kind::Redirection}, {"2>", Kind::Redirection},
    {"1>", Kind::Redirection},  {"&>", Kind::Redirection},
    {">>", Kind::Redirection},  {">&", Kind::Redirection},
    {">", Kind::Redirection},   {"<", Kind::Redirection},
    {";", Kind::Separator},     {"|", Kind::Separator},
    {"&", Kind::Separator},     {"\n", Kind::Separator},
    {"(", Kind::Open},          {")", Kind::Close}};

static std::pair<StringRef, Kind> operatorAt(StringRef Text) {
  for (auto [Spelling, Is] : Operators)
    if (Text.starts_with(Spelling))
      return {Spelling, Is};
  return {"", Kind::Plain};
}

ShellWord asShellWord(StringRef Word) {
  auto [Spelling, Is] = operatorAt(Word);
  return {Spelling == Word ? Is : Kind::Plain, Word.str()};
}

namespace {

struct Splitter {
  ShellWord takeWord();
  bool endsWord(StringRef Word) const;
  void takeQuoted(std::string &Word);
  void takeSubstitution(std::string &Word);
  char take() {
    const char Next = Rest.front();
    Rest = Rest.drop_front();
    return Next;
  }

  StringRef Rest;
  ShellLine Line = {};
};

} // namespace

/// Tools that join a process's arguments with spaces leave `-DMAX(a)=a>1` and
/// `-DLIST=a;b` unquoted. So in a definition only a last `;` is an operator.
bool Splitter::endsWord(StringRef Word) const {
  if (Rest.empty() || isSpace(Rest.front()))
    return true;
  if (Word.starts_with("-D") && Rest.front() != ')')
    return Rest.starts_with("; ") || Rest == ";";
  if (Rest.front() == ')')
    return !Word.contains('(');
  return StringRef(";&|<>").contains(Rest.front());
}

void Splitter::takeQuoted(std::string &Word) {
  const char Quote = take();
  while (!Rest.empty() && Rest.front() != Quote) {
    if (Quote == '"' && Rest.size() > 1 && Rest[0] == '\\' &&
        StringRef("\"\\$`").contains(Rest[1]))
      take();
    Word += take();
  }
  Line.HasOpenQuote |= !Rest.consume_front({&Quote, 1});
}

void Splitter::takeSubstitution(std::string &Word) {
  size_t End = 1;
  if (Rest.front() == '`') {
    End = Rest.find('`', 1);
  } else {
    for (int Depth = 1; Depth && ++End < Rest.size();)
      Depth += (Rest[End] == '(') - (Rest[End] == ')');
  }
  Line.HasOpenQuote |= End >= Rest.size();
  End = std::min(End, Rest.size() - 1) + 1;
  Word += Rest.take_front(End);
  Rest = Rest.drop_front(End);
}

ShellWord Splitter::takeWord() {
  if (auto [Spelling, Is] = operatorAt(Rest); Is != Kind::Plain) {
    Rest = Rest.drop_front(Spelling.size());
    return {Is, Spelling.str()};
  }
  ShellWord Word;
  if (Rest.front() == '$' || Rest.front() == '`')
    Word.Is = Kind::Substitution;
  do {
    if (Rest.front() == '"' || Rest.front() == '\'') {
      takeQuoted(Word.Text);
    } else if (Rest.front() == '`' || Rest.starts_with("$(")) {
      takeSubstitution(Word.Text);
    } else if (!Rest.consume_front("\\\n")) {
      if (Rest.size() > 1)
        Rest.consume_front("\\");
      Word.Text += take();
    }
  } while (!endsWord(Word.Text));
  return Word;
}

ShellLine splitShellLine(StringRef Line) {
  Splitter Split{Line};
  while (!(Split.Rest = Split.Rest.ltrim(" \t\r\v\f")).empty())
    if (Split.Rest.front() == '#')
      Split.Rest = Split.Rest.substr(Split.Rest.find('\n'));
    else if (!Split.Rest.consume_front("\\\n"))
      Split.Line.Words.push_back(Split.takeWord());
  return std::move(Split.Line);
}

} // namespace cudalint
