//===- Baseline.h - The findings that a project has accepted for now ------===//
//
// Paths in a baseline are relative to the folder in which it was written, and
// it records the way there from its own folder. So it holds in another
// checkout, and in a run from another folder.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_REPORT_BASELINE_H
#define CUDALINT_REPORT_BASELINE_H

#include "Report/Finding.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <tuple>

namespace cudalint {

class Baseline {
public:
  /// Root is the working directory.
  static llvm::Expected<Baseline> read(llvm::StringRef Path,
                                       llvm::StringRef Root);
  /// Returns the baseline that it wrote. Code that did not parse is never
  /// accepted.
  static llvm::Expected<Baseline> write(llvm::StringRef Path,
                                        llvm::StringRef Root,
                                        llvm::ArrayRef<Finding> Findings);

  /// Takes out the accepted findings, and returns how many they were.
  unsigned filter(std::vector<Finding> &Findings) const;

private:
  /// File, check and code.
  using Key = std::tuple<std::string, std::string, std::string>;
  static Key keyOf(const Finding &F, llvm::StringRef Root);

  std::map<Key, uint64_t> Counts;
  /// The folders that the paths may be relative to, the likelier one first.
  std::vector<std::string> Roots;
};

} // namespace cudalint

#endif // CUDALINT_REPORT_BASELINE_H
