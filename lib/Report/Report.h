//===- Report.h - All that a run has to tell, which each format writes ----===//

#ifndef CUDALINT_REPORT_REPORT_H
#define CUDALINT_REPORT_REPORT_H

#include "Report/Finding.h"

namespace cudalint {

/// What remains of a UnitResult once its findings and launches are merged.
struct UnitStatus {
  std::string File;
  std::string Failure;
  Statistics Figures;
  std::vector<std::string> CutShortBy = {};
};

/// Part Index, from 1, of a project that was split into Count.
struct Shard {
  unsigned Index = 1;
  unsigned Count = 1;
};

/// A file that was to be read for its calls and definitions, and its first
/// error.
struct UnreadFile {
  std::string File, Reason;
  bool operator<(const UnreadFile &Other) const { return File < Other.File; }
};

struct Report {
  /// The parts of the project that are in the report; empty if all are.
  std::vector<Shard> Shards;
  std::vector<UnitStatus> Units;
  std::vector<Finding> Findings;
  std::vector<LaunchRow> Launches;
  /// The CUDA files that the build neither compiles nor includes, sorted.
  std::vector<std::string> LeftOut = {};
  /// Sorted. These do not fail the run.
  std::vector<UnreadFile> Unparsed = {};
};

/// The sums over the units.
Statistics totalFigures(const Report &R);

/// The units that were not analysed in full, as error findings without a line,
/// for the formats that have no other place for them.
std::vector<Finding> failuresAsFindings(const Report &R);

/// The first few shards that R lacks, as "2/4, 3/4"; empty if it is complete.
std::string missingShards(const Report &R);

} // namespace cudalint

#endif // CUDALINT_REPORT_REPORT_H
