//===- Html.cpp - A report as one self-contained page ---------------------===//

#include "Report/Html.h"
#include "Report/CheckPages.h"
#include "Report/Diff.h"
#include "Report/Embedded.h"
#include "Report/Launches.h"
#include "Report/Markup.h"
#include "Report/Omissions.h"
#include "Report/Svg.h"
#include "Report/Tally.h"
#include "Report/Text.h"
#include "Support/Paths.h"
#include "llvm/Support/Base64.h"
#include "llvm/Support/SHA256.h"

using namespace llvm;

namespace cudalint {

static StringRef asset(StringRef Name) {
  return find_if(embeddedFiles(),
                 [&](const EmbeddedFile &File) { return File.Name == Name; })
      ->Text;
}

/// The markup of Line, with the word or sign at Column marked.
static std::string withMark(StringRef Line, size_t Column) {
  StringRef Word = Line.substr(Column).take_while(
      [](char C) { return isAlnum(C) || C == '_' || !isASCII(C); });
  // Cutting the printed line keeps the tab stops.
  std::string Shown = printable(Line);
  size_t Begin = printable(Line.take_front(Column)).size();
  size_t End =
      printable(Line.take_front(Column + std::max<size_t>(Word.size(), 1)))
          .size();
  StringRef Text = Shown;
  return markup(Text.take_front(Begin)) + "<mark>" +
         markup(Text.slice(Begin, End)) + "</mark>" + markup(Text.substr(End));
}

namespace {

class HtmlWriter {
public:
  HtmlWriter(raw_ostream &OS, const Report &R, StringRef Root)
      : OS(OS), R(R), Root(Root) {}

  void write() {
    writeHead();
    writePatterns(OS);
    writeOverview();
    OS << "<main>\n";
    writeFailures();
    writeOmissions();
    writeFilters();
    for (const Finding &F : R.Findings)
      if (!isHabit(F.Check))
        writeFinding(F);
    writeHabits();
    writeLaunches();
    OS << "</main>\n<script>" << asset("Html.js") << "</script>\n</html>\n";
  }

private:
  std::string fileOf(const FilePlace &Where) const {
    return markup(Where.File.empty() ? "(no file)"
                                     : relativePath(Where.File, Root));
  }
  std::string place(const FilePlace &Where) const {
    return "<span class=\"place\">" + markup(placeText(Where, Root)) +
           "</span>";
  }

  void writeHead() {
    // The policy lets the page load nothing, and run no script but its own.
    auto Hash = SHA256::hash(arrayRefFromStringRef(asset("Html.js")));
    OS << "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
          "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src "
          "'none'; style-src 'unsafe-inline'; script-src 'sha256-"
       << encodeBase64(Hash) << "'\">\n"
       << "<meta name=\"viewport\" content=\"width=device-width\">\n"
          "<title>cuda-lint report</title>\n<style>"
       << asset("Html.css") << "</style>\n";
  }

  void writeOverview() {
    Statistics Sum = totalFigures(R);
    const size_t Faults = faultsIn(R.Findings).Total,
                 Habits = habitsIn(R.Findings).Total;
    OS << "<header><h1>cuda-lint: " << counted(Faults + Habits, "finding")
       << " in " << counted(R.Units.size(), "file") << "</h1>\n<p>"
       << counted(Faults, "fault") << " and " << counted(Habits, "habit")
       << "; " << provedText(R.Launches) << ".</p>\n<p>Followed "
       << Sum.LaunchesFollowed << " of "
       << counted(Sum.Launches, "launch", "launches") << ", and decided "
       << Sum.AccessesDecided << " of "
       << counted(size_t(Sum.AccessesDecided) + Sum.AccessesUndecided,
                  "device access", "device accesses")
       << ".";
    for (const auto &[Bound, Times] : Sum.BoundsHit)
      OS << " The bound on " << markup(Bound) << " was hit "
         << counted(Times, "time") << ".";
    if (std::string Missing = missingShards(R); !Missing.empty())
      OS << " <strong>These shards are not in the report: " << Missing
         << ".</strong>";
    OS << "</p></header>\n";
  }

  void writeFailures() {
    std::vector<Finding> Failures = failuresAsFindings(R);
    if (Failures.empty())
      return;
    OS << "<section id=\"failures\"><h2>"
       << counted(Failures.size(), "file was", "files were")
       << " not analysed in full</h2><ul>\n";
    for (const UnitStatus &Unit : R.Units)
      if (!Unit.Failure.empty())
        OS << "<li>" << place({Unit.File}) << ": " << markup(Unit.Failure)
           << "</li>\n";
    OS << "</ul></section>\n";
  }

  void writeOmissions() {
    // A long list is folded, or it would push the findings out of sight.
    constexpr size_t MostUnfolded = 5;
    const std::vector<Omission> All = omissionsOf(R);
    if (All.empty())
      return;
    OS << "<section id=\"omissions\"><details"
       << (All.size() <= MostUnfolded ? " open" : "") << "><summary>"
       << counted(All.size(), "file was", "files were")
       << " left out or cut short</summary><ul>\n";
    for (const Omission &Each : All)
      OS << "<li>" << place({Each.File}) << ": " << markup(Each.Text)
         << "</li>\n";
    OS << "</ul></details></section>\n";
  }

  void writeChoice(StringRef Name, StringRef Label,
                   const std::map<std::string, unsigned> &Counts) {
    OS << "<label>" << Label << " <select name=\"" << Name
       << "\"><option value=\"\">all</option>\n";
    for (const auto &[Markup, Count] : Counts)
      OS << "<option value=\"" << Markup << "\">" << Markup << " (" << Count
         << ")</option>\n";
    OS << "</select></label>\n";
  }

  void writeFilters() {
    if (R.Findings.empty())
      return;
    std::map<std::string, unsigned> ByCheck, ByFile;
    for (const Finding &F : R.Findings) {
      ++ByCheck[markup(F.Check)];
      ++ByFile[fileOf(F.Message.Where)];
    }
    OS << "<nav>";
    writeChoice("check", "Check", ByCheck);
    writeChoice("file", "File", ByFile);
    OS << "<output></output></nav>\n";
  }

  void writeLine(StringRef Class, const Twine &Label, StringRef Markup) {
    OS << "<span class=\"line " << Class << "\" data-label=\"" << Label << "\">"
       << Markup << "\n</span>";
  }

  void writeSource(const FilePlace &Where, unsigned Context) {
    const SourceText *Source = Files.find(Where.File);
    if (!Source || Where.Line == 0 || Where.Line > Source->lineCount())
      return;
    OS << "<pre><code>";
    unsigned Last = std::min(Where.Line + Context, Source->lineCount());
    while (Last > Where.Line && Source->line(Last).empty())
      --Last;
    size_t Column = Source->before({Where.Line, Where.Column}).size();
    for (unsigned N = Where.Line - std::min(Where.Line - 1, Context); N <= Last;
         ++N)
      if (N == Where.Line)
        writeLine(Context ? "here" : "", Twine(N),
                  withMark(Source->line(N), Column));
      else
        writeLine("", Twine(N), markup(Source->line(N)));
    OS << "</code></pre>\n";
  }

  /// Where the file has changed or is not at hand, the line as it was checked.
  void writeOwnSource(const Finding &F) {
    const FilePlace &Where = F.Message.Where;
    if (F.SourceLine.empty() || F.SourceLine == Files.line(Where))
      return writeSource(Where, /*Context=*/2);
    OS << "<pre><code>";
    writeLine("here", Twine(Where.Line), markup(F.SourceLine));
    OS << "</code></pre>\n";
  }

  void writeNotes(const Finding &F) {
    if (F.Notes.empty())
      return;
    OS << "<ol class=\"notes\">\n";
    const FilePlace *Last = &F.Message.Where;
    for (const Remark &Note : F.Notes) {
      OS << "<li>" << markup(Note.Text);
      if (Note.Where.File != Last->File || Note.Where.Line != Last->Line) {
        OS << ' ' << place(Note.Where);
        writeSource(Note.Where, /*Context=*/0);
      }
      OS << "</li>\n";
      Last = &Note.Where;
    }
    OS << "</ol>\n";
  }

  void writeHunk(const Hunk &H) {
    OS << "<pre><code>";
    size_t Number = H.OldLine;
    for (const DiffLine &Line : H.Lines) {
      std::string Markup = markup(StringRef(Line.Text).rtrim("\r\n"));
      if (Line.Sign == ' ')
        writeLine("", Twine(Number), Markup);
      else
        writeLine(Line.Sign == '+' ? "added" : "removed", Twine(Line.Sign),
                  Markup);
      Number += Line.Sign != '+';
    }
    OS << "</code></pre>\n";
  }

  void writeFix(const Finding &F) {
    for (const auto &[File, Change] : planFixes(F, Files).Changes) {
      OS << "<h3>Fix " << place({File}) << "</h3>\n";
      for (const Hunk &H : hunksOf(Change, /*Context=*/1))
        writeHunk(H);
    }
  }

  void writeFinding(const Finding &F) {
    OS << "<article class=\"" << severityName(F.Level) << "\" data-check=\""
       << markup(F.Check) << "\" data-file=\"" << fileOf(F.Message.Where)
       << "\">\n<p class=\"about\"><span class=\"level\">"
       << severityName(F.Level) << "</span>" << place(F.Message.Where)
       << "<span class=\"check\"";
    for (const CheckPage &Page : checkPages())
      if (Page.Name == F.Check)
        OS << " title=\"" << markup(Page.Summary) << '"';
    OS << '>' << markup(F.Check) << "</span></p>\n<h2>"
       << markup(F.Message.Text) << "</h2>\n";
    writeOwnSource(F);
    if (F.Drawing)
      writeFigure(OS, *F.Drawing);
    writeNotes(F);
    writeFix(F);
    OS << "</article>\n";
  }

  void writeHabits() {
    const Tally Habits = habitsIn(R.Findings);
    if (!Habits.Total)
      return;
    OS << "<details id=\"habits\"><summary>" << counted(Habits.Total, "habit")
       << ": " << markup(Habits.text()) << "</summary>\n";
    for (const Finding &F : R.Findings)
      if (isHabit(F.Check))
        writeFinding(F);
    OS << "</details>\n";
  }

  void writeLaunch(const LaunchRow &L) {
    OS << "<tr><td><code>" << markup(L.Kernel) << "</code><br>"
       << place(L.Where);
    for (const std::string &Cell : {L.Grid, L.Block, L.SharedBytes})
      OS << "<td><code>" << markup(Cell) << "</code>";
    OS << "<td>";
    for (const std::string &Buffer : L.Buffers)
      OS << markup(Buffer) << "<br>";
    OS << "<td><b class=\"" << verdictName(L.Result) << "\">"
       << verdictName(L.Result) << "</b> " << markup(L.Reason)
       << markup(L.Requires);
    for (const LaunchRow::Limit &Limit : L.Limits)
      OS << "<br>" << markup(limitText(Limit));
    OS << "</tr>\n";
  }

  void writeLaunches() {
    if (R.Launches.empty())
      return;
    OS << "<section id=\"launches\"><h2>Launches</h2><table>\n<tr><th>Kernel"
          "<th>Grid<th>Block<th>Shared bytes<th>Buffers<th>Verdict</tr>\n";
    for (const LaunchRow &L : R.Launches)
      writeLaunch(L);
    OS << "</table></section>\n";
  }

  raw_ostream &OS;
  const Report &R;
  StringRef Root;
  Sources Files;
};

} // namespace

void writeHtml(raw_ostream &OS, const Report &R, StringRef Root) {
  HtmlWriter(OS, R, Root).write();
}

} // namespace cudalint
