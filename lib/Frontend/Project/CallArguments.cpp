//===- CallArguments.cpp - Whether a call passes any size -----------------===//

#include "Frontend/Project/CallArguments.h"
#include "Frontend/Dialect/RawTokens.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudalint {

using Tokens = ArrayRef<StringRef>;

/// The tokens up to the first comma, semicolon or bracket that ends them.
static Tokens firstExpression(Tokens Rest) {
  return Rest.take_while([Depth = 0](StringRef Token) mutable {
    Depth += is_contained({"(", "{", "["}, Token) -
             is_contained({")", "}", "]"}, Token);
    return Depth > 0 || (Depth == 0 && Token != "," && Token != ";");
  });
}

static bool isFree(Tokens Value, Tokens Before, unsigned Room = 4) {
  for (auto [I, Token] : enumerate(Value)) {
    if (!isAlpha(Token.front()) || Token == "sizeof")
      continue;
    if (I + 1 < Value.size() &&
        is_contained({"(", "[", ".", "->"}, Value[I + 1]))
      return true;
    for (size_t At = 1; Room && At + 1 < Before.size(); ++At) {
      if (Before[At] != Token)
        continue;
      // It is read into, as by scanf or from a stream.
      if (Before[At - 1] == "&" || Before[At - 1] == ">>")
        return true;
      if (Before[At + 1] == "=" &&
          isFree(firstExpression(Before.drop_front(At + 2)),
                 Before.take_front(At), Room - 1))
        return true;
    }
  }
  return false;
}

bool passesFreeSizes(StringRef Before, StringRef Call,
                     ArrayRef<unsigned> Parameters) {
  constexpr size_t LongestText = 8000;
  const std::string Earlier = Before.take_back(LongestText).str(),
                    Own = Call.take_front(LongestText).split(';').first.str();
  const std::vector<StringRef> Context = rawTokens(Earlier),
                               All = rawTokens(Own);
  SmallVector<Tokens> Arguments;
  Tokens Rest =
      Tokens(All).drop_until([](StringRef Token) { return Token == "("; });
  while (!Rest.empty() && Rest.consume_front() != ")") {
    Arguments.push_back(firstExpression(Rest));
    Rest = Rest.drop_front(Arguments.back().size());
  }
  SmallVector<Tokens> Chosen;
  for (const unsigned Index : Parameters) {
    if (Index >= Arguments.size() || is_contained(Chosen, Arguments[Index]) ||
        !isFree(Arguments[Index], Context))
      return false;
    Chosen.push_back(Arguments[Index]);
  }
  return true;
}

} // namespace cudalint
