//===- WrongSide.h - Memory that is used from the wrong side --------------===//

#ifndef CUDALINT_FAULTS_MEMORY_WRONGSIDE_H
#define CUDALINT_FAULTS_MEMORY_WRONGSIDE_H

#include "Faults/Core/MemoryUses.h"

namespace cudalint {

struct SpaceFault {
  const MemoryUse *Use;
  Decision Level = {};
};

/// Kernels that dereference pageable host memory, or a pointer that is null or
/// was never set: one fault for each place of a launch and each allocation.
std::vector<SpaceFault> findHostMemoryInKernels(Queries &Ask);

/// Host code that dereferences device memory: in each call of a function, the
/// first read and the first write of a buffer.
std::vector<SpaceFault> findDeviceMemoryOnHost(Queries &Ask);

} // namespace cudalint

#endif // CUDALINT_FAULTS_MEMORY_WRONGSIDE_H
