//===- IgnoreRules.cpp - The patterns of .gitignore files -----------------===//

#include "Frontend/Project/IgnoreRules.h"
#include "Support/FileNames.h"
#include "llvm/ADT/StringExtras.h"
#include <fnmatch.h>

using namespace llvm;

namespace cudalint {

static std::vector<std::string> partsOf(StringRef Path) {
  SmallVector<StringRef> Parts;
  SplitString(Path, Parts, "/");
  return {Parts.begin(), Parts.end()};
}

void IgnoreRules::add(StringRef Text, StringRef Folder) {
  for (StringRef Line : split(Text, '\n')) {
    Line = Line.rtrim('\r');
    while (Line.ends_with(" ") && !Line.ends_with("\\ "))
      Line = Line.drop_back();
    if (Line.empty() || Line.starts_with("#"))
      continue;
    Rule New;
    New.Folder = Folder.str();
    New.Negated = Line.consume_front("!");
    New.FoldersOnly = Line.consume_back("/");
    New.Parts = partsOf(Line);
    if (New.Parts.empty())
      continue;
    // A last "**" stands for what is in a folder, not for the folder.
    if (New.Parts.back() == "**")
      New.Parts.emplace_back("*");
    if (!Line.contains('/'))
      New.Parts.insert(New.Parts.begin(), "**");
    Rules.push_back(std::move(New));
  }
}

static bool matches(ArrayRef<std::string> Pattern, ArrayRef<std::string> Path) {
  // Reached[N] tells whether the pattern so far fits the first N parts.
  std::vector<bool> Reached(Path.size() + 1);
  Reached[0] = true;
  for (const std::string &Part : Pattern) {
    std::vector<bool> Next(Reached.size());
    Next[0] = Part == "**" && Reached[0];
    for (size_t N = 1; N < Next.size(); ++N)
      Next[N] = Part == "**"
                    ? Reached[N] || Next[N - 1]
                    : Reached[N - 1] &&
                          !fnmatch(Part.c_str(), Path[N - 1].c_str(), 0);
    Reached = std::move(Next);
  }
  return Reached.back();
}

bool IgnoreRules::ignores(StringRef Path, bool IsFolder) const {
  for (const Rule &Each : reverse(Rules))
    if ((IsFolder || !Each.FoldersOnly) && isWithin(Path, Each.Folder) &&
        matches(Each.Parts, partsOf(Path.substr(Each.Folder.size()))))
      return !Each.Negated;
  return false;
}

} // namespace cudalint
