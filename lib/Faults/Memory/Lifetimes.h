//===- Lifetimes.h - Memory that is released wrongly, or used after that --===//

#ifndef CUDALINT_FAULTS_MEMORY_LIFETIMES_H
#define CUDALINT_FAULTS_MEMORY_LIFETIMES_H

#include "Faults/Core/MemoryUses.h"

namespace cudalint {

struct LifetimeFault {
  enum class Sort {
    UseAfterRelease,
    SecondRelease,
    WrongFunction,
    InnerPointer
  };
  Sort Kind;
  Decision Level = {};
  const Region *Memory;
  /// The release at fault; null for a use.
  const Release *Wrong = nullptr;
  const MemoryUse *Use = nullptr;
  /// The release that ended the memory's life.
  const Release *Earlier = nullptr;
};

/// At most one certain fault for each allocation. Mistakes in which CUDA has no
/// part, such as two calls of `free`, are left to other tools.
std::vector<LifetimeFault> findLifetimeFaults(Queries &Ask);

} // namespace cudalint

#endif // CUDALINT_FAULTS_MEMORY_LIFETIMES_H
