//===- Output.h - What becomes of the results of a run --------------------===//

#ifndef CUDALINT_OUTPUT_H
#define CUDALINT_OUTPUT_H

#include "Reports.h"
#include <optional>

namespace cudalint {

enum ExitStatus { Clean = 0, HasFindings = 1, Failed = 2 };

struct OutputSettings {
  bool Fix = false;
  bool Statistics = false;
  std::optional<bool> Colour;
  ReportSettings Reports;
};

/// Prints the results, applies their fixes if asked, and sums up.
ExitStatus deliver(Report Results, const OutputSettings &Settings);

} // namespace cudalint

#endif // CUDALINT_OUTPUT_H
