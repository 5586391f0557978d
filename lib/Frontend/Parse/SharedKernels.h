//===- SharedKernels.h - Kernels of which each unit has a copy ------------===//
//
// A unit that includes a `static` kernel and does not launch it checks it
// without a launch. A unit that launches it knows better.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_FRONTEND_PARSE_SHAREDKERNELS_H
#define CUDALINT_FRONTEND_PARSE_SHAREDKERNELS_H

#include "Frontend/Parse/Sides/SourceSpans.h"
#include "Report/Finding.h"

namespace cudalint {

class Program;

class SharedKernels {
public:
  SharedKernels() = default;
  explicit SharedKernels(const Program &Code);

  /// Lets any file that names such a kernel withdraw the findings about it.
  void addProvisos(UnitResult &Result) const;

private:
  std::vector<std::pair<std::string, DeclSpan>> Unnamed;
};

} // namespace cudalint

#endif // CUDALINT_FRONTEND_PARSE_SHAREDKERNELS_H
