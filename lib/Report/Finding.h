//===- Finding.h - The results of a run, as plain data --------------------===//

#ifndef CUDALINT_REPORT_FINDING_H
#define CUDALINT_REPORT_FINDING_H

#include "Trace/Summary.h"
#include <optional>
#include <string>
#include <vector>

namespace cudalint {

/// A replacement of bytes in a file, as clang-tidy exports it.
struct Edit {
  std::string File;
  unsigned Offset = 0;
  unsigned Length = 0;
  std::string Text;
  /// Of the file as it was checked; set by mergeFindings. A report that is read
  /// back may be older than its files.
  std::string FileHash = {};
};

/// A message at a place. Paths are absolute; the file is empty if there is
/// none.
struct Remark {
  FilePlace Where;
  unsigned Offset = 0;
  std::string Text;
};

struct Finding {
  enum class Severity { Warning, Error };

  /// A check's name, or Clang's for code that did not parse.
  std::string Check;
  Severity Level = Severity::Warning;
  Remark Message;
  std::vector<Remark> Notes;
  std::vector<Edit> Fix;
  /// Set by mergeFindings, from the pictures of the unit's summary.
  std::optional<Picture> Drawing = std::nullopt;
  /// The line of the message as it was checked; set by mergeFindings. It names
  /// the finding after lines have moved, and where the file is not at hand.
  std::string SourceLine = {};

  bool isCompileError() const { return Check == "clang-diagnostic-error"; }
};

/// What came of one translation unit.
struct UnitResult {
  std::string File;
  /// Why the unit was not analysed in full; empty if it was.
  std::string Failure;
  std::vector<Finding> Findings;
  UnitSummary Summary;
  /// The bounds that cut the search for findings short, sorted. The summary
  /// also counts those that only its own proofs hit.
  std::vector<std::string> CutShortBy = {};
};

} // namespace cudalint

#endif // CUDALINT_REPORT_FINDING_H
