//===- Fixes.cpp - Applies the findings' fixes ----------------------------===//

#include "Report/Fixes.h"
#include "Support/Paths.h"
#include "Support/Printable.h"
#include "Support/ReplaceFile.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace cudalint {

std::string FileChange::newText(size_t Begin, size_t End) const {
  std::string Text;
  for (const Edit &E : Edits) {
    if (E.Offset < Begin || E.Offset + E.Length > End)
      continue;
    Text += Source->text().slice(Begin, E.Offset);
    Text += E.Text;
    Begin = E.Offset + E.Length;
  }
  return Text += Source->text().slice(Begin, End);
}

static std::string withLineEnds(StringRef Text, StringRef LineEnd) {
  SmallVector<StringRef> Lines;
  Text.split(Lines, '\n');
  for (StringRef &Line : drop_end(Lines))
    Line.consume_back("\r");
  return join(Lines, LineEnd);
}

static bool identical(const Edit &A, const Edit &B) {
  return std::tie(A.Offset, A.Length, A.Text, A.File) ==
         std::tie(B.Offset, B.Length, B.Text, B.File);
}

static bool conflict(const Edit &A, const Edit &B) {
  if (A.File != B.File || identical(A, B))
    return false;
  // Two insertions at one place have no right order.
  if (A.Length == 0 && B.Length == 0)
    return A.Offset == B.Offset;
  return A.Offset < B.Offset + B.Length && B.Offset < A.Offset + A.Length;
}

/// The edits of a fix as they would be made, or why they cannot be.
static Expected<std::vector<Edit>> prepare(ArrayRef<Edit> Fix, Sources &Files) {
  std::vector<Edit> Edits;
  for (Edit E : Fix) {
    E.File = realPath(E.File);
    const SourceText *Source = Files.find(E.File);
    if (!Source)
      return createStringError("'" + E.File + "' cannot be read");
    if (uint64_t(E.Offset) + E.Length > Source->text().size() ||
        (!E.FileHash.empty() && E.FileHash != Source->hash()))
      return createStringError("'" + E.File + "' changed since it was checked");
    E.Text = withLineEnds(E.Text, Source->lineEnd(E.Offset));

    // Within one fix, insertions at one place keep their order.
    auto Twin = find_if(Edits, [&](const Edit &O) { return conflict(O, E); });
    if (Twin == Edits.end())
      Edits.push_back(std::move(E));
    else if (Twin->Length == 0 && E.Length == 0)
      Twin->Text += E.Text;
    else
      return createStringError("its edits overlap");
  }
  return Edits;
}

static Error take(const Finding &F, FixPlan &Plan, Sources &Files) {
  Expected<std::vector<Edit>> Edits = prepare(F.Fix, Files);
  if (!Edits)
    return Edits.takeError();
  for (const Edit &E : *Edits)
    if (auto Change = Plan.Changes.find(E.File); Change != Plan.Changes.end())
      if (any_of(Change->second.Edits,
                 [&](const Edit &Other) { return conflict(Other, E); }))
        return createStringError(
            "it overlaps another fix; run again after that one is applied");

  std::vector<Edit> &Added = Plan.Taken[&F];
  for (const Edit &E : *Edits) {
    FileChange &Change = Plan.Changes[E.File];
    Change.Source = Files.find(E.File);
    auto Place = partition_point(Change.Edits, [&](const Edit &Other) {
      return std::tie(Other.Offset, Other.Length) <
             std::tie(E.Offset, E.Length);
    });
    if (Place != Change.Edits.end() && identical(*Place, E))
      continue;
    Change.Edits.insert(Place, E);
    Added.push_back(E);
  }
  return Error::success();
}

std::string skippedFix(const Finding &F, StringRef Why) {
  return printable(placeText(F.Message.Where, workingDirectory()) +
                   ": the fix for " + F.Check + " was skipped: " + Why.str());
}

FixPlan planFixes(ArrayRef<Finding> Findings, Sources &Files) {
  FixPlan Plan;
  for (const Finding &F : Findings) {
    if (F.Fix.empty())
      continue;
    if (Error Why = take(F, Plan, Files))
      Plan.Skipped.push_back(skippedFix(F, toString(std::move(Why))));
  }
  return Plan;
}

static Error write(StringRef Path, const FileChange &Change) {
  Expected<std::string> Bytes = Change.Source->encode(Change.newText());
  if (!Bytes)
    return createFileError(Path, Bytes.takeError());
  return replaceFile(Path, *Bytes);
}

FixOutcome applyFixes(ArrayRef<Finding> Findings) {
  Sources Files;
  FixPlan Plan = planFixes(Findings, Files);
  FixOutcome Outcome;
  Outcome.Skipped = Plan.Skipped;
  StringSet<> Written;
  for (const auto &[Path, Change] : Plan.Changes) {
    if (Error Failure = write(Path, Change))
      Outcome.Errors.push_back(printable(toString(std::move(Failure))));
    else
      Written.insert(Path);
  }
  Outcome.FilesChanged = Written.size();
  Outcome.Applied = count_if(Plan.Taken, [&](const auto &Taken) {
    return all_of(Taken.first->Fix, [&](const Edit &E) {
      return Written.contains(realPath(E.File));
    });
  });
  return Outcome;
}

} // namespace cudalint
