//===- Init.h - The subcommand 'init' -------------------------------------===//

#ifndef CUDALINT_INIT_H
#define CUDALINT_INIT_H

#include "CommandLine.h"

namespace cudalint {

/// Sets the project up, and says what changed.
llvm::Expected<ExitStatus> initProject(const CommandLine &Call);

} // namespace cudalint

#endif // CUDALINT_INIT_H
