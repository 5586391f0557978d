//===- InlineAssembly.cpp - Makes PTX's registers pass in asm -------------===//

#include "Frontend/Dialect/InlineAssembly.h"
#include "Frontend/Dialect/RawTokens.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudalint {

/// The offsets of each '%' before a name. One letter and a digit are an operand
/// with a modifier to Clang, but a register like "%r1" to nvcc.
static std::vector<size_t> registerSigns(StringRef Text) {
  std::vector<size_t> Signs;
  for (size_t At = Text.find('%');
       At != StringRef::npos && At + 1 < Text.size();
       At = Text.find('%', At + 2))
    if (isAlpha(Text[At + 1]) || Text[At + 1] == '_')
      Signs.push_back(At);
  return Signs;
}

std::optional<std::string> blankRegisterSigns(StringRef Source) {
  if (registerSigns(Source).empty() || !Source.contains("asm"))
    return std::nullopt;
  std::string Result = Source.str();
  bool InTemplate = false;
  for (StringRef Token : rawTokens(Source)) {
    if (is_contained<StringRef>({"asm", "__asm", "__asm__"}, Token))
      InTemplate = true;
    else if (Token.starts_with(":") || Token == ";")
      InTemplate = false;
    else if (InTemplate && Token.ends_with("\""))
      for (size_t At : registerSigns(Token))
        Result[Token.begin() - Source.begin() + At] = ' ';
  }
  if (Result == Source)
    return std::nullopt;
  return Result;
}

} // namespace cudalint
