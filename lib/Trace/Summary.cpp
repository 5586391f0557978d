//===- Summary.cpp - What the analysis of one unit understood -------------===//

#include "Trace/Summary.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cudalint {

void LaunchRow::merge(const LaunchRow &Other) {
  constexpr llvm::StringLiteral And = " && ";
  if (Other.Result > Result) {
    Result = Other.Result;
    Reason = Other.Reason;
    Buffers = Other.Buffers;
  }
  // A limit holds with the other inputs at their least, which one run may
  // raise.
  if (Requires != Other.Requires &&
      llvm::StringRef(Requires + Other.Requires).contains(" >= "))
    Limits.clear();
  for (const llvm::StringRef Part : llvm::split(Other.Requires, And))
    if (!Part.empty() && !llvm::is_contained(llvm::split(Requires, And), Part))
      Requires += (Requires.empty() ? "" : And.str()) + Part.str();
  if (Result != Verdict::Needs)
    Requires.clear();
  std::vector<Limit> Shared;
  for (const Limit &Mine : Limits)
    for (const Limit &Theirs : Other.Limits)
      if (Mine.Input == Theirs.Input)
        Shared.push_back(Theirs.Largest < Mine.Largest ? Theirs : Mine);
  Limits = std::move(Shared);
}

} // namespace cudalint
