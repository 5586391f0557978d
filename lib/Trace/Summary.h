//===- Summary.h - What the analysis of one unit understood ---------------===//
//
// Plain data for the reports. It refers to no AST, so it outlives the parse.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_TRACE_SUMMARY_H
#define CUDALINT_TRACE_SUMMARY_H

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace cudalint {

/// A place in a file. Lines and columns count from 1; columns count bytes.
struct FilePlace {
  std::string File;
  unsigned Line = 0;
  unsigned Column = 0;
};

/// The figures that tell "clean" from "not understood".
struct Statistics {
  /// Launches as written, and those that were followed into their kernel.
  unsigned Launches = 0;
  unsigned LaunchesFollowed = 0;
  /// Device accesses as written. Decided: shown to fit, or shown to fail.
  unsigned AccessesDecided = 0;
  unsigned AccessesUndecided = 0;
  /// How often each bound on the work was hit, by the bound's name.
  std::map<std::string, unsigned> BoundsHit;
};

/// One row of the table of launches.
struct LaunchRow {
  /// From the best to the worst.
  enum class Verdict { Fits, Needs, Undecided, Fails };

  FilePlace Where;
  std::string Kernel;
  /// As text, since they may be formulas: "128x128", "(n + 255) / 256".
  std::string Grid, Block, SharedBytes;
  /// One text for each buffer: "d_out (589824 elements)".
  std::vector<std::string> Buffers;
  Verdict Result = Verdict::Undecided;
  /// Why the launch fails or is undecided.
  std::string Reason;
  /// What it needs of its inputs: "w % 16 == 0 && h <= 1048560".
  std::string Requires;

  /// The largest value of one input for which the launch is still right.
  struct Limit {
    std::string Input;
    int64_t Largest = 0;
    /// What breaks first: "grid y", "int index, line 14".
    std::string Breaks;
  };
  std::vector<Limit> Limits;

  /// Makes the row hold for another run of the same launch too: the worse
  /// verdict, all that either needs, and the lower of the limits that both
  /// have.
  void merge(const LaunchRow &Other);
};

/// The threads laid over a buffer, for the finding of Check at Where.
struct Picture {
  FilePlace Where;
  std::string Check;
  std::string Buffer;
  /// The buffer is Rows rows of Columns elements; one row in one dimension.
  int64_t Columns = 0, Rows = 1;
  /// The inclusive range of elements that the threads reach. It passes the
  /// buffer's edge in an overrun, and stops short of it in an incomplete grid.
  int64_t FirstColumn = 0, LastColumn = 0, FirstRow = 0, LastRow = 0;
  /// How many elements one block spans, or 0 where that is not known.
  int64_t BlockColumns = 0, BlockRows = 0;
  /// The element that the finding names.
  int64_t WitnessColumn = 0, WitnessRow = 0;
};

/// Where the run that made a finding began. A function without a caller in its
/// unit got made-up arguments, and a run from its callers may know better.
struct Premise {
  FilePlace Where;
  std::string Check;
  /// The entry point, and the launch if the finding is about one.
  FilePlace Function, Launch;
  /// The finding is wanted even if nothing calls the function.
  bool StandsUnused = false;
};

/// A function that was run, or a launch that was made within it.
struct Visit {
  FilePlace Function, Launch;
  bool IsEntry = false;
  /// The launch's shape and numbers were followed, so that no finding there
  /// means that there is no fault.
  bool IsInformed = true;
};

struct UnitSummary {
  Statistics Figures;
  std::vector<LaunchRow> Launches;
  std::vector<Picture> Pictures;
  std::vector<Premise> Premises;
  std::vector<Visit> Visits;
};

} // namespace cudalint

#endif // CUDALINT_TRACE_SUMMARY_H
