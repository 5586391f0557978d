//===- OutcomeCodec.h - A unit's outcome as bytes, and back ---------------===//
//
// The bytes pass between processes of one build. They are not JSON, since paths
// and source text need not be UTF-8.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_FRONTEND_RUN_OUTCOMECODEC_H
#define CUDALINT_FRONTEND_RUN_OUTCOMECODEC_H

#include "Frontend/Project/Unit.h"
#include <optional>

namespace cudalint {

std::string encodeOutcome(UnitOutcome Outcome);

/// Nothing if the bytes are damaged.
std::optional<UnitOutcome> decodeOutcome(llvm::StringRef Bytes);

} // namespace cudalint

#endif // CUDALINT_FRONTEND_RUN_OUTCOMECODEC_H
