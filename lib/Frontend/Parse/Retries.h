//===- Retries.h - Parses a unit again until it is understood -------------===//

#ifndef CUDALINT_FRONTEND_PARSE_RETRIES_H
#define CUDALINT_FRONTEND_PARSE_RETRIES_H

#include "Frontend/Parse/LintAction.h"

namespace cudalint {

/// Mends what nvcc would accept, and gives the parse with the fewest errors.
UnitOutcome parseWithRecovery(Unit Work, const LintSettings &Settings,
                              RewritingFileSystem &Files);

/// Does so for each side and target that sees other code.
UnitOutcome parseFully(const Unit &Work, const LintSettings &Settings,
                       RewritingFileSystem &Files);

} // namespace cudalint

#endif // CUDALINT_FRONTEND_PARSE_RETRIES_H
