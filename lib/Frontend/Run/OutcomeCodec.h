//===- OutcomeCodec.h - A unit's outcome as JSON, and back ----------------===//
//
// The text passes between processes of one build, and lies in its cache.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_FRONTEND_RUN_OUTCOMECODEC_H
#define CUDALINT_FRONTEND_RUN_OUTCOMECODEC_H

#include "Frontend/Project/Unit.h"
#include <optional>

namespace cudalint {

std::string encodeOutcome(const UnitOutcome &Outcome);

/// Nothing if the text is damaged.
std::optional<UnitOutcome> decodeOutcome(llvm::StringRef Text);

} // namespace cudalint

#endif // CUDALINT_FRONTEND_RUN_OUTCOMECODEC_H
