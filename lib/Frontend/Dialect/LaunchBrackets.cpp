//===- LaunchBrackets.cpp - Joins the brackets of "<< <" and ">> >" -------===//

#include "Frontend/Dialect/LaunchBrackets.h"
#include "Frontend/Dialect/RawTokens.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudalint {

/// Spares most headers the lexer.
static bool mayHoldLaunch(StringRef Source) {
  for (size_t At = Source.find('<'); At != StringRef::npos;
       At = Source.find('<', At + 1)) {
    StringRef Rest = Source.substr(At + 1).ltrim();
    if (Rest.consume_front("<") && Rest.ltrim().starts_with("<"))
      return true;
  }
  return false;
}

/// The length of the three brackets that open Text, with the spaces between
/// them; 0 if there are fewer.
static size_t tripleLength(StringRef Text, StringRef Bracket) {
  StringRef Rest = Text;
  for (int Count = 0; Count < 3; ++Count)
    if (Rest = Rest.ltrim(); !Rest.consume_front(Bracket))
      return 0;
  return Text.size() - Rest.size();
}

std::optional<std::string> joinLaunchBrackets(StringRef Source) {
  if (!mayHoldLaunch(Source))
    return std::nullopt;
  std::string Result = Source.str();
  auto Join = [&](size_t At, size_t Length) {
    std::string Joined(3, Result[At]);
    copy_if(Result.substr(At, Length), std::back_inserter(Joined), isSpace);
    Result.replace(At, Length, Joined);
  };

  bool InLaunch = false;
  int Depth = 0;
  StringRef Previous;
  for (StringRef Token : rawTokens(Source)) {
    size_t At = Token.begin() - Source.begin();
    StringRef Rest = Source.substr(At);
    if (!InLaunch) {
      size_t Length = tripleLength(Rest, "<");
      if (Length && Previous != "operator") {
        Join(At, Length);
        InLaunch = true;
        Depth = 0;
      }
    } else if (size_t Length = Depth ? 0 : tripleLength(Rest, ">");
               Length && !Rest.substr(Length).ltrim().starts_with(">")) {
      Join(At, Length);
      InLaunch = false;
    } else {
      Depth += (Token == "(" || Token == "[") - (Token == ")" || Token == "]");
      InLaunch = Token != ";";
    }
    Previous = Token;
  }
  if (Result == Source)
    return std::nullopt;
  return Result;
}

} // namespace cudalint
