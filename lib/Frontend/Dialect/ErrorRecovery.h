//===- ErrorRecovery.h - Gets past errors that nvcc would not give --------===//
//
// These cures cost a second parse, or would harm other programs, so each is
// applied only after its error. Every edit keeps all offsets.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_FRONTEND_DIALECT_ERRORRECOVERY_H
#define CUDALINT_FRONTEND_DIALECT_ERRORRECOVERY_H

#include "Frontend/Dialect/RewritingFileSystem.h"
#include "Frontend/Project/Unit.h"

namespace cudalint {

/// Edits Source around the offset of an error with this message. Returns
/// whether it knew how.
bool repairSource(std::string &Source, size_t Offset, llvm::StringRef Message);

/// Changes the unit's flags or files for a new parse, and returns whether there
/// was anything to change.
bool recoverFromErrors(llvm::ArrayRef<Finding> Findings, Unit &Work,
                       RewritingFileSystem &Files);

} // namespace cudalint

#endif // CUDALINT_FRONTEND_DIALECT_ERRORRECOVERY_H
