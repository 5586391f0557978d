//===- CheckingMacro.cpp - Finds the macro that checks CUDA's statuses ----===//

#include "Setup/CheckingMacro.h"
#include "Frontend/Dialect/RawTokens.h"
#include "Support/TextFile.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"
#include <map>

using namespace llvm;

namespace cudalint {
namespace {

struct Evidence {
  /// Statements of the form NAME(cudaCall(...)).
  unsigned Uses = 0;
  bool IsMacro = false;
  /// A macro with one parameter that names cudaSuccess.
  bool ComparesStatus = false;
};

using Names = std::map<std::string, Evidence>;

} // namespace

/// Leaves out the functions that return something else than a status.
static bool returnsStatus(StringRef Name) {
  return Name.consume_front("cuda") && !Name.empty() && isUpper(Name.front()) &&
         !is_contained<StringRef>(
             {"GetErrorString", "GetErrorName", "CreateChannelDesc"}, Name);
}

/// Whether Tokens, which follow a '(', are one call and then ')'.
static bool isOneCall(ArrayRef<StringRef> Tokens) {
  if (Tokens.size() < 2 || !returnsStatus(Tokens[0]) || Tokens[1] != "(")
    return false;
  int Depth = 0;
  for (size_t I = 1; I + 1 < Tokens.size(); ++I) {
    Depth += (Tokens[I] == "(") - (Tokens[I] == ")");
    if (Depth == 0)
      return Tokens[I + 1] == ")";
  }
  return false;
}

/// The text from Name to the end of its directive.
static StringRef definitionAt(StringRef Name, StringRef Source) {
  size_t Begin = Name.data() - Source.data(), End = Source.find('\n', Begin);
  while (End != StringRef::npos &&
         Source.take_front(End).rtrim('\r').ends_with("\\"))
    End = Source.find('\n', End + 1);
  return Source.slice(Begin, End);
}

static void gather(StringRef Source, Names &Found) {
  std::vector<StringRef> Tokens = rawTokens(Source);
  for (size_t I = 1; I + 3 < Tokens.size(); ++I) {
    if (Tokens[I + 1] != "(")
      continue;
    if (Tokens[I - 1] == "define") {
      Evidence &Macro = Found[Tokens[I].str()];
      Macro.IsMacro = true;
      Macro.ComparesStatus |=
          Tokens[I + 3] == ")" &&
          definitionAt(Tokens[I], Source).contains("cudaSuccess");
    } else if (isOneCall(ArrayRef(Tokens).drop_front(I + 2))) {
      ++Found[Tokens[I].str()].Uses;
    }
  }
}

std::string findCheckingMacro(ArrayRef<std::string> Files) {
  Names Found;
  for (const std::string &File : Files)
    if (auto Text = readSource(File);
        Text && (*Text)->getBuffer().contains("cuda"))
      gather((*Text)->getBuffer(), Found);

  // One from a library's header is known only by its name.
  Regex SaysCheck("check|chk|safe_?call|try$", Regex::IgnoreCase);
  std::string Best;
  std::pair<unsigned, bool> BestScore;
  for (const auto &[Name, Each] : Found) {
    std::pair Score(Each.Uses, Each.ComparesStatus);
    if (Score > BestScore &&
        (Each.IsMacro || (Name != "try" && SaysCheck.match(Name))))
      std::tie(Best, BestScore) = std::pair(Name, Score);
  }
  return Best;
}

} // namespace cudalint
