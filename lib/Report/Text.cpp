//===- Text.cpp - Findings in clang-tidy's text form ----------------------===//

#include "Report/Text.h"
#include "Support/Printable.h"
#include "Support/SourceText.h"
#include "llvm/Support/Format.h"

using namespace llvm;

namespace cudalint {
namespace {

// Clang's colours. They are written as codes since a stream's own colours are
// lost in a file or a pipe, where --use-color asks for them too.
constexpr StringLiteral Plain = "", Bold = "\033[1m", Red = "\033[0;1;31m",
                        Magenta = "\033[0;1;35m", Cyan = "\033[0;1;36m",
                        Green = "\033[0;32m", BoldGreen = "\033[0;1;32m";

class TextPrinter {
public:
  TextPrinter(raw_ostream &OS, const TextStyle &Style) : OS(OS), Style(Style) {}

  void print(const Finding &F) {
    printHead(F.Message.Where, severityName(F.Level),
              F.Level == Finding::Severity::Error ? Red : Magenta);
    paint(Bold, printable(F.Message.Text + " [" + F.Check + "]")) << '\n';
    printSource(F.Message.Where, F.Fix);
    const FilePlace *Last = &F.Message.Where;
    for (const Remark &Note : F.Notes) {
      printHead(Note.Where, "note", Cyan);
      OS << printable(Note.Text) << '\n';
      if (Note.Where.File != Last->File || Note.Where.Line != Last->Line ||
          Note.Where.Column != Last->Column)
        printSource(Note.Where, {});
      Last = &Note.Where;
    }
  }

private:
  raw_ostream &paint(StringRef Colour, const Twine &Text) {
    if (!Style.Colour || Colour.empty())
      return OS << Text;
    return OS << Colour << Text << "\033[0m";
  }

  void printHead(const FilePlace &Where, StringRef Level, StringRef Colour) {
    if (!Where.File.empty())
      paint(Bold, printable(placeText(Where, Style.Root)) + ": ");
    paint(Colour, Level + ": ");
  }

  void printRow(StringRef Label, unsigned Indent, StringRef Colour,
                StringRef Text) {
    OS << right_justify(Label, Gutter) << " | ";
    OS.indent(Indent);
    paint(Colour, Text) << '\n';
  }

  void printSource(const FilePlace &Where, ArrayRef<Edit> Fix) {
    const SourceText *Source = Files.find(Where.File);
    if (!Source || Where.Line == 0 || Where.Line > Source->lineCount())
      return;
    auto Cell = [&](Position P) { return printedWidth(Source->before(P)); };

    // As in Clang, the hint shows the edits that stay within this line.
    std::string Marks;
    std::map<unsigned, std::string> Hints;
    for (const Edit &E : Fix) {
      Position Begin = Source->position(E.Offset);
      Position End = Source->position(E.Offset + E.Length);
      if (E.File != Where.File || Begin.Line != Where.Line ||
          End.Line != Where.Line || End.Column < Begin.Column)
        continue;
      Marks.resize(std::max<size_t>(Marks.size(), Cell(End)), ' ');
      for (unsigned I = Cell(Begin), Stop = Cell(End); I < Stop; ++I)
        Marks[I] = '~';
      if (StringRef Text = StringRef(E.Text).trim(); !Text.empty())
        Hints[Cell(Begin)] += oneLine(Text);
    }
    unsigned Caret = Cell({Where.Line, Where.Column});
    Marks.resize(std::max<size_t>(Marks.size(), Caret + 1), ' ');
    Marks[Caret] = '^';

    std::string Number = std::to_string(Where.Line);
    Gutter = std::max<size_t>(5, Number.size() + 1);
    printRow(Number, 0, Plain, printable(Source->line(Where.Line)));
    printRow("", 0, BoldGreen, StringRef(Marks).rtrim());
    for (const auto &[Indent, Hint] : Hints)
      printRow("", Indent, Green, printable(Hint));
  }

  static std::string oneLine(StringRef Text) {
    SmallVector<StringRef> Lines;
    Text.split(Lines, '\n');
    std::string Joined;
    for (StringRef Line : Lines)
      Joined += (Joined.empty() ? "" : " ") + Line.trim().str();
    return Joined;
  }

  raw_ostream &OS;
  const TextStyle &Style;
  Sources Files;
  unsigned Gutter = 0;
};

} // namespace

StringRef severityName(Finding::Severity Level) {
  return Level == Finding::Severity::Error ? "error" : "warning";
}

void printText(raw_ostream &OS, ArrayRef<Finding> Findings,
               const TextStyle &Style) {
  TextPrinter Printer(OS, Style);
  for (const Finding &F : Findings)
    Printer.print(F);
}

} // namespace cudalint
