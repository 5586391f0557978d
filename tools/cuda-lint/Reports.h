//===- Reports.h - Writes the reports that the options ask for ------------===//

#ifndef CUDALINT_REPORTS_H
#define CUDALINT_REPORTS_H

#include "Report/Baseline.h"
#include "Report/Report.h"

namespace cudalint {

enum class ReportFormat { Text, Json, Sarif, Github, Gitlab, Html, Diff };

struct ReportSettings {
  ReportFormat Format = ReportFormat::Text;
  /// Files; "-" is standard output, and an empty name is none.
  std::string Output = "-", ExportFixes, WriteBaseline;
  std::optional<Baseline> Accepted;
  bool Launches = false;
  /// Set for --fix and --diff. Returns a line for each fix that it took away.
  std::function<std::vector<std::string>(llvm::MutableArrayRef<Finding>)>
      DropUnsafeFixes;

  /// Whether the format has a place for the launches and the statistics.
  bool holdsSummary() const {
    return Format == ReportFormat::Json || Format == ReportFormat::Html;
  }
};

/// Takes the accepted findings out of R, and writes each report. One that fails
/// does not stop the others. Returns whether all is written.
bool writeReports(Report &R, const ReportSettings &Settings,
                  std::optional<bool> Colour);

/// The JSON reports at Paths, as one.
llvm::Expected<Report> readReports(llvm::ArrayRef<std::string> Paths);

} // namespace cudalint

#endif // CUDALINT_REPORTS_H
