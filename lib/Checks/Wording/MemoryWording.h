//===- MemoryWording.h - How findings speak of memory and its uses --------===//

#ifndef CUDALINT_CHECKS_WORDING_MEMORYWORDING_H
#define CUDALINT_CHECKS_WORDING_MEMORYWORDING_H

#include "Faults/Core/MemoryUses.h"

namespace cudalint {

/// "device memory", "pinned host memory" and so on.
llvm::StringRef describeSpace(const Region &Memory);

/// "the host", "'memcpy'", "'cudaMemcpy'" or "kernel 'scale'".
std::string describeUser(const MemoryUse &Use);

} // namespace cudalint

#endif // CUDALINT_CHECKS_WORDING_MEMORYWORDING_H
