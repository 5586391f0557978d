//===- Launches.cpp - The table of launches -------------------------------===//

#include "Report/Launches.h"
#include "Support/Paths.h"
#include "Support/Printable.h"
#include "llvm/ADT/StringExtras.h"
#include <array>

using namespace llvm;

namespace cudalint {

using Row = std::array<std::string, 6>;
using Widths = std::array<unsigned, 6>;

/// A wider cell pushes the rest of its own row, and leaves the others alone.
constexpr unsigned WidestAligned = 48;

StringRef verdictName(LaunchRow::Verdict Result) {
  switch (Result) {
  case LaunchRow::Verdict::Fits:
    return "fits";
  case LaunchRow::Verdict::Needs:
    return "needs";
  case LaunchRow::Verdict::Fails:
    return "fails";
  case LaunchRow::Verdict::Undecided:
    return "undecided";
  }
  llvm_unreachable("every verdict has a name");
}

std::string limitText(const LaunchRow::Limit &Limit) {
  return "up to " + Limit.Input + " = " + itostr(Limit.Largest) + " (" +
         Limit.Breaks + ")";
}

static void printRow(raw_ostream &OS, const Row &Cells, const Widths &Width) {
  for (auto [Cell, Room] : zip(drop_end(Cells), Width)) {
    OS << printable(Cell);
    OS.indent(Room - std::min(Room, printedWidth(Cell)) + 2);
  }
  OS << Cells.back() << '\n';
}

static void printDetails(raw_ostream &OS, const LaunchRow &Launch) {
  if (!Launch.Buffers.empty())
    OS << "    buffers: " << printable(join(Launch.Buffers, ", ")) << '\n';
  if (!Launch.Reason.empty())
    OS << "    because: " << printable(Launch.Reason) << '\n';
  for (const LaunchRow::Limit &Limit : Launch.Limits)
    OS << "    " << printable(limitText(Limit)) << '\n';
}

void printLaunches(raw_ostream &OS, ArrayRef<LaunchRow> Launches,
                   StringRef Root) {
  if (Launches.empty()) {
    OS << "No launches were found.\n";
    return;
  }
  std::vector<Row> Rows{
      {"LAUNCH", "KERNEL", "GRID", "BLOCK", "SHARED", "VERDICT"}};
  for (const LaunchRow &L : Launches)
    Rows.push_back(
        {placeText(L.Where, Root), L.Kernel, L.Grid, L.Block, L.SharedBytes,
         verdictName(L.Result).str() +
             (L.Requires.empty() ? "" : "  " + printable(L.Requires))});
  Widths Width{};
  for (const Row &Cells : Rows)
    for (auto [Cell, Room] : zip(Cells, Width))
      if (unsigned Needed = printedWidth(Cell); Needed <= WidestAligned)
        Room = std::max(Room, Needed);

  printRow(OS, Rows.front(), Width);
  for (auto [Cells, Launch] : zip(drop_begin(Rows), Launches)) {
    printRow(OS, Cells, Width);
    printDetails(OS, Launch);
  }
}

} // namespace cudalint
