//===- RawSource.cpp - The user's files before the preprocessor -----------===//

#include "Checks/Source/RawSource.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace cudalint {

/// A logical line.
struct RawSource::Line {
  SourceLocation Begin;
  /// "define" and "N" for `#define N 4`; empty for code.
  StringRef Directive = {}, Operand = {};
};

RawSource::RawSource(const ASTContext &AST) : Sources(AST.getSourceManager()) {
  for (unsigned I = 1; I < Sources.local_sloc_entry_size(); ++I) {
    const SrcMgr::SLocEntry &Entry = Sources.getLocalSLocEntry(I);
    if (!Entry.isFile() ||
        Entry.getFile().getFileCharacteristic() != SrcMgr::C_User)
      continue;
    const FileID File = Sources.getFileID(
        SourceLocation::getFromRawEncoding(Entry.getOffset()));
    if (Sources.getFileEntryForID(File))
      read(File, AST.getLangOpts());
  }
  llvm::StringSet<> Marked;
  for (const auto &[Name, Definitions] : Macros)
    if (Definitions > 1)
      markVarying(Name, Marked);
  llvm::sort(Varying);
}

void RawSource::read(FileID File, const LangOptions &Language) {
  std::vector<Line> Lines;
  Lexer Raw(File, Sources.getBufferOrFake(File), Sources, Language);
  bool InDirective = false;
  unsigned Index = 0;
  Token Next;
  for (Raw.LexFromRawLexer(Next); Next.isNot(tok::eof);
       Raw.LexFromRawLexer(Next), ++Index) {
    if (Next.isAtStartOfLine() || Lines.empty()) {
      Lines.push_back({Next.getLocation()});
      InDirective = Next.is(tok::hash);
      Index = 0;
    }
    Line &Last = Lines.back();
    const char *Text = Sources.getCharacterData(Next.getLocation());
    const StringRef Word(Text, Next.getLength());
    if (InDirective && Index == 1) {
      Last.Directive = Word;
    } else if (Last.Directive == "include" && Index == 2) {
      Last.Operand = StringRef(Text + 1, std::strcspn(Text + 1, ">\"\n"));
      Includes[llvm::sys::path::filename(Last.Operand)].push_back(Last.Begin);
    } else if (InDirective && Index == 2) {
      Last.Operand = Word;
      if (Last.Directive == "define")
        ++Macros[Word];
    } else if (Next.is(tok::raw_identifier) &&
               (!InDirective || Last.Directive == "define")) {
      Mentions[Word].push_back({Next.getLocation(), Last.Operand});
    }
  }

  ArrayRef<Line> Rest = Lines;
  if (!Rest.empty() && Rest[0].Directive == "pragma" &&
      Rest[0].Operand == "once")
    Rest = Rest.drop_front();
  const size_t First = Branches.size();
  addBranches(Rest);
  // The branch that ends last is a guard if it is the whole file.
  if (Rest.size() > 2 && Branches.size() > First &&
      Branches.back() == SourceRange(Rest[0].Begin, Rest.back().Begin) &&
      Rest[0].Directive == "ifndef" && Rest[1].Directive == "define" &&
      Rest[0].Operand == Rest[1].Operand) {
    Branches.pop_back();
    Rest = Rest.drop_front(2);
  }
  if (!Rest.empty())
    Tops[File] = Rest.front().Begin;
}

void RawSource::addBranches(ArrayRef<Line> Lines) {
  SmallVector<SourceLocation> Open;
  for (const Line &Each : Lines) {
    const bool Continues = Each.Directive.starts_with("el"),
               Closes = Continues || Each.Directive == "endif",
               Opens = Continues || Each.Directive.starts_with("if");
    if (Closes && !Open.empty())
      Branches.emplace_back(Open.pop_back_val(), Each.Begin);
    if (Opens)
      Open.push_back(Each.Begin);
    if (Opens || Closes)
      Varying.push_back(Each.Begin);
  }
}

void RawSource::markVarying(StringRef Macro, llvm::StringSet<> &Marked) {
  if (!Marked.insert(Macro).second)
    return;
  for (const Mention &Use : mentionsOf(Macro))
    if (Use.InMacro.empty())
      Varying.push_back(Use.Where);
    else
      markVarying(Use.InMacro, Marked);
}

ArrayRef<RawSource::Mention> RawSource::mentionsOf(StringRef Name) const {
  const auto Found = Mentions.find(Name);
  return Found == Mentions.end() ? ArrayRef<Mention>()
                                 : ArrayRef(Found->second);
}

bool RawSource::isCompiledWith(SourceLocation Needed,
                               SourceLocation Place) const {
  const SourceLocation Inner = Sources.getExpansionLoc(Needed),
                       Outer = Sources.getExpansionLoc(Place);
  return llvm::all_of(Branches, [&](SourceRange Branch) {
    return !Branch.fullyContains(Inner) || Branch.fullyContains(Outer);
  });
}

bool RawSource::includesBefore(StringRef Header, SourceLocation Place) const {
  return llvm::any_of(Includes.lookup(llvm::sys::path::filename(Header)),
                      [&](SourceLocation Include) {
                        return Sources.isWrittenInSameFile(Include, Place) &&
                               Include < Place &&
                               isCompiledWith(Include, Place);
                      });
}

bool RawSource::varies(SourceRange Code) const {
  const auto Next =
      llvm::lower_bound(Varying, Sources.getFileLoc(Code.getBegin()));
  return Next != Varying.end() && *Next <= Sources.getFileLoc(Code.getEnd());
}

} // namespace cudalint
