//===- CheckerNames.h - Names that promise a check of errors --------------===//

#ifndef CUDALINT_CHECKS_SOURCE_CHECKERNAMES_H
#define CUDALINT_CHECKS_SOURCE_CHECKERNAMES_H

#include "llvm/ADT/StringRef.h"

namespace cudalint {

/// Whether a name such as `checkCudaErrors` or `getLastCudaError` promises a
/// check.
bool saysItChecks(llvm::StringRef Name);

} // namespace cudalint

#endif // CUDALINT_CHECKS_SOURCE_CHECKERNAMES_H
