//===- Diff.cpp - What the fixes would do, as a unified diff --------------===//

#include "Report/Diff.h"
#include "Support/Paths.h"
#include "Support/Printable.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudalint {

/// For a diff only a line feed ends a line.
static std::vector<StringRef> linesOf(StringRef Text) {
  std::vector<StringRef> Lines;
  for (; !Text.empty(); Text = Text.drop_front(Lines.back().size()))
    Lines.push_back(
        Text.take_front(std::min(Text.find('\n'), Text.size() - 1) + 1));
  return Lines;
}

static void append(std::vector<DiffLine> &Diff, char Sign,
                   ArrayRef<StringRef> Lines) {
  for (StringRef Line : Lines)
    Diff.push_back({Sign, Line.str()});
}

static void appendChange(std::vector<DiffLine> &Diff, StringRef OldText,
                         StringRef NewText) {
  std::vector<StringRef> Before = linesOf(OldText), After = linesOf(NewText);
  ArrayRef<StringRef> Old = Before, New = After;
  while (!Old.empty() && !New.empty() && Old.front() == New.front()) {
    append(Diff, ' ', Old.consume_front());
    New.consume_front();
  }
  size_t Tail =
      std::mismatch(Old.rbegin(), Old.rend(), New.rbegin(), New.rend()).first -
      Old.rbegin();
  append(Diff, '-', Old.drop_back(Tail));
  append(Diff, '+', New.drop_back(Tail));
  append(Diff, ' ', Old.take_back(Tail));
}

/// The whole lines that the edits touch, and Context more on each side.
static std::pair<size_t, size_t> window(const FileChange &Change,
                                        size_t Context) {
  StringRef Text = Change.Source->text();
  size_t Begin = Change.Edits.front().Offset;
  size_t End = Change.Edits.back().Offset + Change.Edits.back().Length;
  for (size_t I = 0; I <= Context; ++I) {
    if (Begin != StringRef::npos)
      Begin = Text.rfind('\n', Begin);
    End = std::min(Text.find('\n', End), Text.size()) + 1;
  }
  return {Begin + 1, End};
}

/// Every line from offset Done to Stop, as kept, removed or added.
static std::vector<DiffLine> compare(const FileChange &Change, size_t Done,
                                     size_t Stop) {
  StringRef Text = Change.Source->text();
  std::vector<DiffLine> Diff;
  for (ArrayRef<Edit> Rest = Change.Edits; !Rest.empty();) {
    // The edits that share a line are one change. It takes in the line that an
    // edit ends on, and so ends with a line feed that no edit touches.
    size_t Begin = Text.take_front(Rest.front().Offset).rfind('\n') + 1;
    size_t Count = 0, Feed = Begin;
    for (; Count < Rest.size() && (Count == 0 || Rest[Count].Offset <= Feed);
         ++Count)
      Feed = Text.find('\n', Rest[Count].Offset + Rest[Count].Length);
    size_t End = Feed == StringRef::npos ? Text.size() : Feed + 1;

    FileChange Part{Change.Source, Rest.take_front(Count)};
    append(Diff, ' ', linesOf(Text.slice(Done, Begin)));
    appendChange(Diff, Text.slice(Begin, End), Part.newText(Begin, End));
    Rest = Rest.drop_front(Count);
    Done = End;
  }
  append(Diff, ' ', linesOf(Text.slice(Done, Stop)));
  return Diff;
}

std::vector<Hunk> hunksOf(const FileChange &Change, size_t Context) {
  auto [Begin, End] = window(Change, Context);
  std::vector<DiffLine> Diff = compare(Change, Begin, End);
  std::vector<Hunk> Hunks;
  size_t OldLine = 1 + Change.Source->text().take_front(Begin).count('\n');
  size_t NewLine = OldLine;
  bool InHunk = false;
  for (auto [I, Line] : enumerate(Diff)) {
    auto Near = ArrayRef(Diff)
                    .take_front(I + Context + 1)
                    .drop_front(I - std::min(I, Context));
    bool Shown = any_of(Near, [](const DiffLine &L) { return L.Sign != ' '; });
    if (Shown && !InHunk)
      Hunks.push_back({OldLine, NewLine, {}});
    if (Shown)
      Hunks.back().Lines.push_back(Line);
    InHunk = Shown;
    OldLine += Line.Sign != '+';
    NewLine += Line.Sign != '-';
  }
  return Hunks;
}

/// Git's quoting, which GNU patch reads too.
static void writeName(raw_ostream &OS, const std::string &Name) {
  if (printable(Name) == Name &&
      Name.find_first_of("\"\\") == std::string::npos)
    OS << Name << (is_contained(Name, ' ') ? "\t\n" : "\n");
  else
    (OS << '"').write_escaped(Name) << "\"\n";
}

static void writeHunk(raw_ostream &OS, const Hunk &H) {
  auto Range = [&](size_t First, char Other) {
    size_t Count =
        count_if(H.Lines, [&](const DiffLine &L) { return L.Sign != Other; });
    // An empty range is named by the line before it.
    return utostr(First - (Count == 0)) + "," + utostr(Count);
  };
  OS << "@@ -" << Range(H.OldLine, '+') << " +" << Range(H.NewLine, '-')
     << " @@\n";
  for (const DiffLine &Line : H.Lines) {
    OS << Line.Sign << Line.Text;
    if (Line.Text.back() != '\n')
      OS << "\n\\ No newline at end of file\n";
  }
}

std::vector<std::string> writeDiff(raw_ostream &OS, ArrayRef<Finding> Findings,
                                   StringRef Root) {
  Sources Files;
  FixPlan Plan = planFixes(Findings, Files);
  for (const auto &[File, Change] : Plan.Changes) {
    std::string Path = relativePath(File, Root);
    if (Change.Source->wasConverted()) {
      Plan.Skipped.push_back(printable(Path) +
                             ": a diff cannot change a UTF-16 file; use --fix");
      continue;
    }
    std::vector<Hunk> Hunks = hunksOf(Change, /*Context=*/3);
    if (Hunks.empty())
      continue;
    Path = StringRef(Path).ltrim('/').str();
    writeName(OS << "--- ", "a/" + Path);
    writeName(OS << "+++ ", "b/" + Path);
    for (const Hunk &H : Hunks)
      writeHunk(OS, H);
  }
  return Plan.Skipped;
}

} // namespace cudalint
