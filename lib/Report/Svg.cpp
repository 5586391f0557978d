//===- Svg.cpp - The threads laid over a buffer, as a figure --------------===//

#include "Report/Svg.h"
#include "Report/Markup.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cudalint {
namespace {

/// A position in elements. It holds any int64_t, and their sums and differences
/// do not overflow.
using Element = long double;

std::string digits(Element Value) {
  std::string Text;
  raw_string_ostream(Text) << format("%.0Lf", Value);
  return Text;
}

/// From Begin up to, but not including, End.
struct Range {
  Element Begin, End;
  bool contains(Element At) const { return Begin <= At && At < End; }
  Element size() const { return std::max<Element>(End - Begin, 0); }
};

/// One dimension, cut where the buffer or the threads begin or end. A surplus
/// of 24 elements in a million must be seen, so each piece has a least length.
class Axis {
public:
  struct Piece {
    Range Elements;
    double Start, Length;
  };

  Range Buffer, Reach;
  Element Block, Witness;
  std::vector<Piece> Pieces;
  bool Stretched = false;

  Axis(Element Size, Element First, Element Last, Element Block,
       Element Witness)
      : Buffer{0, Size}, Reach{First, Last + 1}, Block(Block),
        Witness(Witness) {
    std::vector<Element> Cuts{0, Size, First, Last + 1};
    if (!Buffer.contains(Witness) && !Reach.contains(Witness))
      append_values(Cuts, Witness, Witness + 1);
    sort(Cuts);
    Cuts.erase(unique(Cuts), Cuts.end());
    if (Cuts.size() == 1)
      Cuts.push_back(Cuts.front() + 1);
    for (auto [Begin, End] : zip(Cuts, drop_begin(Cuts)))
      Pieces.push_back({{Begin, End}, 0, 0});
  }

  void layOut(double Start, double Length, double Least) {
    for (Piece &P : Pieces) {
      double ToScale = Length * P.Elements.size() / whole().size();
      Stretched |= ToScale < Least;
      P.Start = Start;
      P.Length = std::max(ToScale, Least);
      Start += P.Length;
    }
  }

  Range whole() const {
    return {Pieces.front().Elements.Begin, Pieces.back().Elements.End};
  }
  double start() const { return Pieces.front().Start; }
  double end() const { return pixel(whole().End); }

  double pixel(Element At) const {
    const Piece &P = *partition_point(
        drop_end(Pieces), [&](const Piece &Q) { return Q.Elements.End <= At; });
    return P.Start + P.Length * (At - P.Elements.Begin) / P.Elements.size();
  }

  std::vector<Element> cuts() const {
    std::vector<Element> Cuts{whole().Begin};
    for (const Piece &P : Pieces)
      Cuts.push_back(P.Elements.End);
    return Cuts;
  }

  /// The room that the longest number on the axis needs.
  double labelWidth() const {
    return 16 + 7.5 * std::max(digits(whole().Begin).size(),
                               digits(whole().End).size());
  }

  /// How many blocks lie between two lines, so that the lines stay apart.
  Element blocksPerLine() const {
    Element Blocks = 1;
    while (Block > 0 && Blocks * Block * 32 < whole().size())
      Blocks *= 2;
    return Blocks;
  }

  std::vector<double> blockLines() const {
    std::vector<double> Lines;
    Element Step = Block * blocksPerLine();
    for (int I = 1; Step > 0 && I * Step < Reach.size(); ++I)
      Lines.push_back(pixel(Reach.Begin + I * Step));
    return Lines;
  }
};

class FigureWriter {
public:
  FigureWriter(raw_ostream &OS, const Picture &P)
      : OS(OS), Name(markup(P.Buffer)),
        X(P.Columns, P.FirstColumn, P.LastColumn, P.BlockColumns,
          P.WitnessColumn),
        Y(P.Rows, P.FirstRow, P.LastRow, P.BlockRows, P.WitnessRow),
        Flat(Y.whole().size() == 1),
        // The figure marks the fault that the finding is about, and no other.
        MarksUncovered(inBuffer(X.Witness, Y.Witness)),
        MarksOverrun(!MarksUncovered || isReached(X.Witness, Y.Witness)) {}

  void write() {
    double Left = Flat ? 72 : Y.labelWidth() + 8;
    X.layOut(Left, Flat ? 640 : 440, std::max(48.0, X.labelWidth()));
    Y.layOut(34, Flat ? 2 * Band + Gap : 260, 28);
    OS << formatv(
        "<figure><svg role=\"img\" aria-label=\"The threads laid over "
        "{0}\" width=\"{1:f0}\" viewBox=\"0 0 {1:f0} {2:f0}\">\n",
        Name, X.end() + X.labelWidth() / 2 + 8, Y.end() + 28);
    Flat ? drawBands() : drawPlane();
    for (Element Cut : X.cuts()) {
      line("tick", X.pixel(Cut), Y.end(), X.pixel(Cut), Y.end() + 6);
      text("middle", X.pixel(Cut), Y.end() + 20, digits(Cut));
    }
    drawWitness();
    OS << "</svg>\n";
    writeLegend();
    OS << "</figure>\n";
  }

private:
  static constexpr double Band = 30, Gap = 8;

  bool inBuffer(Element Column, Element Row) const {
    return X.Buffer.contains(Column) && Y.Buffer.contains(Row);
  }
  bool isReached(Element Column, Element Row) const {
    return X.Reach.contains(Column) && Y.Reach.contains(Row);
  }

  void rect(StringRef Class, Range Columns, double Top, double Height) {
    if (Columns.size() > 0 && Height > 0)
      OS << formatv("<rect class=\"{0}\" x=\"{1:f1}\" y=\"{2:f1}\" "
                    "width=\"{3:f1}\" height=\"{4:f1}\"/>\n",
                    Class, X.pixel(Columns.Begin), Top,
                    X.pixel(Columns.End) - X.pixel(Columns.Begin), Height);
  }
  void line(StringRef Class, double X1, double Y1, double X2, double Y2) {
    OS << formatv("<path class=\"{0}\" d=\"M{1:f1} {2:f1}L{3:f1} {4:f1}\"/>\n",
                  Class, X1, Y1, X2, Y2);
  }
  void text(StringRef Anchor, double AtX, double AtY, StringRef Markup) {
    OS << formatv(
        "<text text-anchor=\"{0}\" x=\"{1:f1}\" y=\"{2:f1}\">{3}</text>\n",
        Anchor, AtX, AtY, Markup);
  }

  /// The class of a cell, or none if it is empty. Counts the marked elements.
  StringRef classify(Range Columns, Range Rows) {
    bool Inside = inBuffer(Columns.Begin, Rows.Begin);
    bool Reached = isReached(Columns.Begin, Rows.Begin);
    if (Reached && !Inside && MarksOverrun) {
      Overrun += Columns.size() * Rows.size();
      return "overrun";
    }
    if (Inside && !Reached && MarksUncovered) {
      Uncovered += Columns.size() * Rows.size();
      return "uncovered";
    }
    if (Reached)
      return "reached";
    return Inside ? "buffer" : "";
  }

  /// One dimension: the threads in a band above the buffer.
  void drawBands() {
    double Upper = Y.start(), Lower = Upper + Band + Gap;
    for (const Axis::Piece &P : X.Pieces) {
      StringRef Class = classify(P.Elements, Y.whole());
      if (X.Reach.contains(P.Elements.Begin))
        rect(Class, P.Elements, Upper, Band);
      if (X.Buffer.contains(P.Elements.Begin))
        rect(Class == "uncovered" ? Class : "buffer", P.Elements, Lower, Band);
      else if (Class == "overrun")
        rect("beyond", P.Elements, Lower, Band);
    }
    for (double At : X.blockLines())
      line("block", At, Upper, At, Upper + Band);
    rect("edge", X.Buffer, Lower, Band);
    text("end", X.start() - 10, Upper + 19, "threads");
    text("end", X.start() - 10, Lower + 19, "buffer");
  }

  void drawPlane() {
    for (const Axis::Piece &Row : Y.Pieces)
      for (const Axis::Piece &Column : X.Pieces)
        if (StringRef Class = classify(Column.Elements, Row.Elements);
            !Class.empty())
          rect(Class, Column.Elements, Row.Start, Row.Length);
    for (double At : X.blockLines())
      line("block", At, Y.pixel(Y.Reach.Begin), At, Y.pixel(Y.Reach.End));
    for (double At : Y.blockLines())
      line("block", X.pixel(X.Reach.Begin), At, X.pixel(X.Reach.End), At);
    rect("edge", X.Buffer, Y.pixel(0), Y.pixel(Y.Buffer.End) - Y.pixel(0));
    for (Element Cut : Y.cuts()) {
      line("tick", X.start() - 6, Y.pixel(Cut), X.start(), Y.pixel(Cut));
      text("end", X.start() - 10, Y.pixel(Cut) + 4, digits(Cut));
    }
  }

  void drawWitness() {
    double AtX = X.pixel(X.Witness + 0.5L);
    double AtY = Flat ? Y.end() - Band / 2 : Y.pixel(Y.Witness + 0.5L);
    line("pointer", AtX, 8, AtX, AtY);
    OS << formatv(
        "<circle class=\"witness\" cx=\"{0:f1}\" cy=\"{1:f1}\" r=\"5\"/>\n",
        AtX, AtY);
    bool OnRight = AtX > (X.start() + X.end()) / 2;
    text(OnRight ? "end" : "start", AtX + (OnRight ? -6 : 6), 19,
         Flat ? "element " + digits(X.Witness)
              : "row " + digits(Y.Witness) + ", column " + digits(X.Witness));
  }

  void key(StringRef Class, const Twine &Markup) {
    OS << "<span><svg width=\"14\" height=\"14\"><rect class=\"" << Class
       << "\" width=\"14\" height=\"14\"/></svg>" << Markup << "</span>\n";
  }

  static std::string counted(Element Count, StringRef Noun) {
    return digits(Count) + " " + Noun.str() + (Count == 1 ? "" : "s");
  }

  std::string blockText() const {
    if (X.Block <= 0)
      return "";
    auto Pair = [&](Element Across, Element Down, StringRef Noun) {
      return Flat || Y.Block <= 0 ? counted(Across, Noun)
                                  : digits(Across) + "&times;" + digits(Down) +
                                        " " + Noun.str() + "s";
    };
    std::string Text = ", " + Pair(X.Block, Y.Block, "element") + " to a block";
    if (X.blocksPerLine() > 1 || Y.blocksPerLine() > 1)
      Text += ", " + Pair(X.blocksPerLine(), Y.blocksPerLine(), "block") +
              " to a cell";
    return Text;
  }

  void writeLegend() {
    OS << "<figcaption>\n";
    key("buffer edge",
        "<code>" + Name + "</code>: " +
            (Flat ? "" : counted(Y.Buffer.size(), "row") + " of ") +
            counted(X.Buffer.size(), "element"));
    key("reached", "threads" + blockText());
    if (Overrun > 0)
      key("overrun", "past the edge: " + counted(Overrun, "element"));
    if (Uncovered > 0)
      key("uncovered", "no thread: " + counted(Uncovered, "element"));
    if (X.Stretched || Y.Stretched)
      OS << "<span>Narrow parts are drawn wider.</span>\n";
    OS << "</figcaption>";
  }

  raw_ostream &OS;
  std::string Name;
  Axis X, Y;
  bool Flat, MarksUncovered, MarksOverrun;
  Element Overrun = 0, Uncovered = 0;
};

} // namespace

void writePatterns(raw_ostream &OS) {
  // The two lean different ways, so that colour is not the only difference.
  OS << "<svg id=\"patterns\" aria-hidden=\"true\">";
  for (auto [Name, Angle] : {std::pair("overrun", 45), {"uncovered", -45}})
    OS << formatv(
        "<pattern id=\"{0}\" width=\"7\" height=\"7\" "
        "patternUnits=\"userSpaceOnUse\" patternTransform=\"rotate({1})\">"
        "<rect width=\"7\" height=\"7\"/><path d=\"M3 0V7\"/></pattern>",
        Name, Angle);
  OS << "</svg>\n";
}

void writeFigure(raw_ostream &OS, const Picture &P) {
  FigureWriter(OS, P).write();
}

} // namespace cudalint
