//===- Recall.h - Takes a parse's outcome from the cache ------------------===//

#ifndef CUDALINT_FRONTEND_PARSE_RECALL_H
#define CUDALINT_FRONTEND_PARSE_RECALL_H

#include "Frontend/Parse/LintAction.h"

namespace cudalint {

/// All that the outcome depends on, but for the files that the parse reads.
std::vector<std::string> keyOf(const Unit &Work, const LintSettings &Settings,
                               RewritingFileSystem &Files);

/// The outcome that is stored under Key, or else that of Make, which is stored.
UnitOutcome recallOr(llvm::StringRef CacheFolder,
                     llvm::function_ref<std::vector<std::string>()> Key,
                     RewritingFileSystem &Files,
                     llvm::function_ref<UnitOutcome()> Make,
                     bool KeepsFailure = false);

} // namespace cudalint

#endif // CUDALINT_FRONTEND_PARSE_RECALL_H
