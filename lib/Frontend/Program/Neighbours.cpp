//===- Neighbours.cpp - Picks the files that are worth a parse ------------===//

#include "Frontend/Program/Neighbours.h"
#include "Frontend/Dialect/RawTokens.h"
#include "Support/FileNames.h"
#include "Support/Paths.h"
#include "Support/TextFile.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudalint {

static bool isIdentifier(StringRef Token) {
  return !Token.empty() && (isAlpha(Token.front()) || Token.front() == '_');
}

bool Sketch::callsRuntime() const {
  return any_of(Mentioned.keys(), [](StringRef Name) {
    // An extension may use the device through tensors alone.
    return Name.ends_with("data_ptr") || Name == "TORCH_EXTENSION_NAME" ||
           Name.contains("TORCH_LIBRARY") ||
           any_of(std::array{"cuda", "cublas", "cufft", "curand", "cu"},
                  [&](StringRef Start) {
                    return Name.starts_with(Start) &&
                           Name.size() > Start.size() &&
                           isUpper(Name[Start.size()]);
                  });
  });
}

/// The token after the bracket that closes the one at the front of Tokens.
static StringRef afterBrackets(ArrayRef<StringRef> Tokens) {
  int Depth = 0;
  for (size_t I = 0; I + 1 < Tokens.size() && Tokens[I] != ";"; ++I) {
    Depth += (Tokens[I] == "(") - (Tokens[I] == ")");
    if (Depth == 0)
      return Tokens[I + 1];
  }
  return ";";
}

static void findGlobals(ArrayRef<StringRef> Tokens, StringSet<> &Globals) {
  int Depth = 0;
  bool OpensScope = false;
  for (size_t I = 1; I < Tokens.size(); ++I) {
    const StringRef Token = Tokens[I], Before = Tokens[I - 1];
    if (!Depth && isIdentifier(Before) &&
        is_contained({"=", ";", ",", "[", "(", "{"}, Token))
      Globals.insert(Before);
    // The braces of a namespace and of `extern "C"` do not count.
    OpensScope |= Before == "namespace" || Before.starts_with("\"C");
    if (Token == "(" || (Token == "{" && (Depth || !OpensScope)))
      ++Depth;
    else if (Depth && (Token == ")" || Token == "}"))
      --Depth;
    OpensScope &= !is_contained({"{", ";", "("}, Token);
  }
}

const Sketch &Neighbours::sketchOf(StringRef File) {
  const auto [Entry, IsNew] = Sketches.try_emplace(File);
  Sketch &Found = Entry->second;
  const auto Text =
      IsNew ? readSource(File) : std::make_error_code(std::errc::file_exists);
  if (!Text)
    return Found;
  const std::vector<StringRef> Tokens = rawTokens((*Text)->getBuffer());
  findGlobals(Tokens, Found.Globals);
  for (const auto [Index, Token] : enumerate(Tokens)) {
    if (!isIdentifier(Token))
      continue;
    Found.Mentioned.insert(Token);
    if (!Index || Index + 1 == Tokens.size() || Tokens[Index + 1] != "(")
      continue;
    const StringRef Before = Tokens[Index - 1],
                    After =
                        afterBrackets(ArrayRef(Tokens).drop_front(Index + 1));
    if (After == "{" || After == ":" || isIdentifier(After))
      Found.Defined.insert(Token);
    if (After != "{" &&
        (isIdentifier(Before) ? Before != "return" && Before != "else"
                              : is_contained({"*", "&", ">"}, Before)))
      Found.Declared.insert(Token);
  }
  return Found;
}

const std::vector<std::string> &Neighbours::headersOf(const Candidate &Source) {
  const auto [Entry, IsNew] = Headers.try_emplace(Source.File);
  if (IsNew)
    Entry->second =
        Graph.follow(Source.File, Make(Source).Flags.Arguments, "").Files;
  return Entry->second;
}

bool Neighbours::mayCall(const Candidate &Source, const LinkName &Wanted) {
  if (is_contained(headersOf(Source), Wanted.Header))
    return true;
  auto Declares = [&](StringRef File) {
    // Within a function or a class, that shape is a variable or a method.
    const Sketch &Text = sketchOf(File);
    return Text.Declared.contains(Wanted.Name) &&
           (Text.Globals.contains(Wanted.Name) ||
            Text.Mentioned.contains("extern"));
  };
  // A prototype that is written by hand has its definition's name, and no more.
  return Wanted.Class.empty() &&
         !sketchOf(Source.File).Defined.contains(Wanted.Name) &&
         (Declares(Source.File) || any_of(headersOf(Source), Declares));
}

bool Neighbours::mayCall(StringRef File, const LinkName &Wanted) {
  if (!sketchOf(File).Mentioned.contains(Wanted.Name))
    return false;
  const ArrayRef<Candidate> All =
      Candidates ? ArrayRef(*Candidates) : ArrayRef<Candidate>();
  const auto *Source = find_if(All, [&](const Candidate &Each) {
    return Each.File == File ||
           (sys::path::filename(Each.File) == sys::path::filename(File) &&
            realPath(Each.File) == File);
  });
  return Source == All.end() || mayCall(*Source, Wanted);
}

bool Neighbours::mayDefine(const Candidate &Source, const LinkName &Wanted) {
  if (Wanted.IsVariable)
    return sketchOf(Source.File).Globals.contains(Wanted.Name);
  if (Wanted.Name == "operator")
    return is_contained(headersOf(Source), Wanted.Header);
  return sketchOf(Source.File).Defined.contains(Wanted.Name) &&
         (Wanted.Class.empty()
              ? sketchOf(Source.File).Globals.contains(Wanted.Name)
              : is_contained(headersOf(Source), Wanted.Header));
}

std::vector<Unit> Neighbours::find(ArrayRef<LinkName> Called,
                                   ArrayRef<LinkName> Missing,
                                   StringSet<> &Taken) {
  std::vector<Unit> Found;
  if (Called.empty() && Missing.empty())
    return Found;
  if (!Candidates)
    Candidates = List();
  StringMap<SmallVector<std::pair<const LinkName *, bool>, 1>> ByName;
  for (const LinkName &Each : Called)
    ByName[Each.Name].emplace_back(&Each, true);
  for (const LinkName &Each : Missing)
    ByName[Each.Name].emplace_back(&Each, false);
  for (const Candidate &Source : *Candidates) {
    auto IsWanted = [&](StringRef Name) {
      const auto Entry = ByName.find(Name);
      return Entry != ByName.end() && any_of(Entry->second, [&](auto Wanted) {
               return Wanted.second ? mayCall(Source, *Wanted.first)
                                    : mayDefine(Source, *Wanted.first);
             });
    };
    if (const std::string Real = realPath(Source.File);
        !Taken.contains(Real) &&
        any_of(sketchOf(Source.File).Mentioned.keys(), IsWanted)) {
      Taken.insert(Real);
      Found.push_back(Make(Source));
    }
  }
  return Found;
}

} // namespace cudalint
