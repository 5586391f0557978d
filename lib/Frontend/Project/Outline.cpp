//===- Outline.cpp - A file's functions and macros, from its tokens -------===//

#include "Frontend/Project/Outline.h"
#include "Frontend/Dialect/RawTokens.h"
#include "clang/Basic/CharInfo.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace cudalint {

static bool isName(StringRef Token) {
  return clang::isAsciiIdentifierStart(Token.front()) &&
         clang::isAsciiIdentifierContinue(Token.back());
}

/// Words that take parentheses in a declaration without being its name.
static bool isSpecifier(StringRef Token) {
  return is_contained({"__attribute__", "__declspec", "__launch_bounds__",
                       "alignas", "decltype", "noexcept", "requires", "throw"},
                      Token);
}

namespace {

class Outliner {
public:
  explicit Outliner(StringRef Source) : Source(Source) {}

  std::vector<Definition> run() {
    const std::vector<StringRef> All = rawTokens(Source);
    std::vector<StringRef> Code;
    for (ArrayRef<StringRef> Rest = All; !Rest.empty();) {
      if (Rest.front() != "#") {
        Code.push_back(Rest.consume_front());
        continue;
      }
      const ArrayRef<StringRef> Line =
          Rest.take_while([End = endOfDirective(Rest.front())](
                              StringRef Token) { return Token.begin() < End; });
      if (Line.size() > 2 && Line[1] == "define")
        add(Definition::Sort::Macro, Line[2], Line.drop_front(3));
      Rest = Rest.drop_front(Line.size());
    }
    for (ArrayRef<StringRef> Rest = Code; !Rest.empty();)
      readDeclaration(Rest);
    return std::move(Found);
  }

private:
  const char *endOfDirective(StringRef Hash) const {
    StringRef Rest(Hash.begin(), Source.end() - Hash.begin());
    for (;;) {
      const auto [Line, Next] = Rest.split('\n');
      if (!Line.rtrim().ends_with("\\"))
        return Line.end();
      if (Next.empty())
        return Source.end();
      Rest = Next;
    }
  }

  void add(Definition::Sort Kind, StringRef Name, ArrayRef<StringRef> Body) {
    constexpr StringRef NothingMore[] = {"(", ")", ";"};
    Definition &New = Found.emplace_back(Definition{Kind, Name});
    for (auto [I, Token] : enumerate(Body)) {
      const bool IsDropped =
          Token == "cudaGetLastError" && I > 0 &&
          is_contained({";", "{", "}", ")"}, Body[I - 1]) &&
          Body.drop_front(I + 1).take_front(3) == ArrayRef(NothingMore);
      // The driver API names a kernel in a string.
      const StringRef Word = Token.size() > 2 ? Token.trim('"') : Token;
      if (!Word.empty() && isName(Word) && !IsDropped)
        New.Mentions.push_back(Word);
    }
  }

  static ArrayRef<StringRef> takeBody(ArrayRef<StringRef> &Rest) {
    const ArrayRef<StringRef> Body =
        Rest.take_while([Depth = 0](StringRef Token) mutable {
          return (Depth += (Token == "{") - (Token == "}")) > 0;
        });
    Rest = Rest.drop_front(Body.size());
    return Body;
  }

  /// Reads up to a semicolon, a function's end, or the brace of a scope.
  void readDeclaration(ArrayRef<StringRef> &Rest) {
    StringRef Name, Last;
    bool IsNamed = false;
    for (int Depth = 0; !Rest.empty(); Last = Rest.consume_front()) {
      const StringRef Token = Rest.front();
      if (Token == "{" && !Name.empty())
        return add(Definition::Sort::Function, Name, takeBody(Rest));
      if (Token == ";" && !Name.empty())
        add(Definition::Sort::Prototype, Name, {});
      if (Token == "{" || Token == "}" || Token == ";") {
        Rest.consume_front();
        return;
      }
      const bool AfterName = Depth == 0 && !Last.empty() && isName(Last);
      if (Token == "(" && AfterName && !IsNamed && !isSpecifier(Last))
        Name = Last;

      // A constructor's initialisers look like its name.
      IsNamed |= Token == ":" && Last == ")";

      Depth += (Token == "(") - (Token == ")");
    }
  }

  const StringRef Source;
  std::vector<Definition> Found;
};

} // namespace

std::vector<Definition> outlineOf(StringRef Source) {
  return Outliner(Source).run();
}

} // namespace cudalint
