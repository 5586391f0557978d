//===- Statistics.cpp - The figures of --statistics -----------------------===//

#include "Statistics.h"
#include "Support/Paths.h"
#include "Support/Printable.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace cudalint {

static void printShare(raw_ostream &OS, StringRef What, uint64_t Part,
                       uint64_t Whole) {
  OS << What << ": " << Part << " of " << Whole;
  // Rounded down, so that only all of them are 100%.
  if (Whole)
    OS << " (" << Part * 100 / Whole << "%)";
  OS << '\n';
}

static void printCounts(raw_ostream &OS, StringRef What,
                        const std::map<std::string, unsigned> &Counts) {
  OS << What << (Counts.empty() ? ": none\n" : ":\n");
  for (const auto &[Name, Count] : Counts)
    OS << format_decimal(Count, 7) << "  " << printable(Name) << '\n';
}

void printStatistics(raw_ostream &OS, const Report &Results) {
  std::map<std::string, unsigned> ByCheck, Unfollowed, Bounds;
  for (const Finding &Each : Results.Findings)
    ++ByCheck[Each.Check];
  for (const UnitStatus &Unit : Results.Units) {
    std::string File = relativePath(Unit.File, workingDirectory());
    if (unsigned Count = Unit.Figures.Launches - Unit.Figures.LaunchesFollowed)
      Unfollowed[File] += Count;
    for (const auto &[Bound, Count] : Unit.Figures.BoundsHit)
      Bounds[(Twine(Bound) + " in " + File).str()] += Count;
  }
  Statistics Total = totalFigures(Results);

  printCounts(OS, "Findings by check", ByCheck);
  printShare(
      OS, "Units analysed in full",
      count_if(Results.Units,
               [](const UnitStatus &Unit) { return Unit.Failure.empty(); }),
      Results.Units.size());
  for (const std::string &File : Results.LeftOut)
    OS << "Left out: " << printable(relativePath(File, workingDirectory()))
       << '\n';
  for (const auto &[File, Reason] : Results.Unparsed)
    OS << "Left out: " << printable(relativePath(File, workingDirectory()))
       << " (" << printable(Reason) << ")\n";
  printShare(OS, "Launches followed", Total.LaunchesFollowed, Total.Launches);
  for (const auto &[File, Count] : Unfollowed)
    OS << format_decimal(Count, 7) << "  not followed in " << printable(File)
       << '\n';
  printShare(OS, "Accesses decided", Total.AccessesDecided,
             uint64_t(Total.AccessesDecided) + Total.AccessesUndecided);
  OS << "Accesses undecided: " << Total.AccessesUndecided << '\n';
  printCounts(OS, "Bounds hit", Bounds);
}

} // namespace cudalint
