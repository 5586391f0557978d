//===- CheckPages.cpp - The pages of docs/checks, inside the program ------===//

#include "Report/CheckPages.h"
#include "Report/Embedded.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudalint {

std::optional<CheckPage> parseCheckPage(StringRef Name, StringRef Markdown) {
  SmallVector<StringRef> Lines;
  Markdown.split(Lines, '\n');
  for (StringRef &Line : Lines)
    Line = Line.trim();
  if (Lines.front() != ("# " + Name).str())
    return std::nullopt;
  auto IsBlank = [](StringRef Line) { return Line.empty(); };
  auto Summary =
      ArrayRef(Lines).drop_front().drop_while(IsBlank).take_until(IsBlank);
  return CheckPage{Name.str(), join(Summary, " "), Markdown};
}

ArrayRef<CheckPage> checkPages() {
  static const std::vector<CheckPage> Pages = [] {
    std::vector<CheckPage> Parsed;
    for (auto [Name, Text] : embeddedFiles())
      if (Name.consume_back(".md"))
        if (std::optional<CheckPage> Page = parseCheckPage(Name, Text))
          Parsed.push_back(*Page);
    return Parsed;
  }();
  return Pages;
}

Expected<const CheckPage &> findCheckPage(StringRef Name,
                                          ArrayRef<CheckPage> Pages) {
  // Far enough for a name without its "cuda-".
  unsigned Nearest = 6;
  std::string Advice = "--list-checks names them all";
  for (const CheckPage &Page : Pages) {
    unsigned Distance = Name.edit_distance(Page.Name);
    if (Distance == 0)
      return Page;
    if (Distance < Nearest) {
      Nearest = Distance;
      Advice = "did you mean '" + Page.Name + "'?";
    }
  }
  return createStringError("unknown check '" + Name + "'; " + Advice);
}

} // namespace cudalint
