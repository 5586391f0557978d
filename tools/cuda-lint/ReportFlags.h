//===- ReportFlags.h - The options that choose the reports ----------------===//

#ifndef CUDALINT_REPORTFLAGS_H
#define CUDALINT_REPORTFLAGS_H

#include "Reports.h"
#include "llvm/Support/CommandLine.h"

namespace cudalint {

class ReportFlags {
public:
  explicit ReportFlags(llvm::cl::OptionCategory &Category);

  /// Finds what would go wrong with the reports before the run, not after it.
  llvm::Expected<ReportSettings> read(bool Fix) const;

  llvm::cl::opt<std::string> Explain;
  llvm::cl::opt<bool> Merge;

private:
  llvm::Error checkFiles() const;

  llvm::cl::opt<ReportFormat> Format;
  llvm::cl::opt<std::string> Output, ReadBaseline, WriteBaseline, ExportFixes;
  llvm::cl::opt<bool> Diff, Launches;
};

} // namespace cudalint

#endif // CUDALINT_REPORTFLAGS_H
