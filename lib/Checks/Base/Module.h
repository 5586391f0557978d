//===- Module.h - What a program that links the checks needs --------------===//

#ifndef CUDALINT_CHECKS_BASE_MODULE_H
#define CUDALINT_CHECKS_BASE_MODULE_H

#include "Trace/Summary.h"

namespace clang {
class ASTContext;
} // namespace clang

namespace cudalint {

/// Calling this keeps the linker from dropping the module's registration.
void linkChecks();

/// The parts of a summary that cost time, and so are made only on request.
struct SummaryRequest {
  bool Accesses = false;
  /// The whole table; or only its places, and which of them are quickly seen to
  /// fit.
  bool Launches = false, Fits = false;
};

/// Sums up the analysis of a unit. Call it after the checks have run and while
/// they are alive, since they own the trace.
UnitSummary summarize(clang::ASTContext &AST, SummaryRequest Request);

} // namespace cudalint

#endif // CUDALINT_CHECKS_BASE_MODULE_H
