//===- Architectures.h - What each GPU allows in a launch -----------------===//

#ifndef CUDALINT_CUDA_ARCHITECTURES_H
#define CUDALINT_CUDA_ARCHITECTURES_H

#include "llvm/ADT/StringRef.h"
#include <array>
#include <cstdint>
#include <optional>
#include <string>

namespace cudalint {

constexpr int64_t WarpSize = 32;

struct Limits {
  /// The architecture, as in "sm_80"; empty for "every current GPU".
  std::string Name;
  std::array<int64_t, 3> Grid;
  std::array<int64_t, 3> Block;
  int64_t Threads;
  int64_t SharedBytes;
  int64_t SharedBytesOptIn;
  /// Blocks in a cluster without the opt-in; 0 where there are no clusters.
  int64_t ClusterBlocks;
};

/// The limits of an architecture such as "sm_86", "compute_90a" or "sm_20".
/// One that is newer than the table gets those of the nearest older one.
std::optional<Limits> limitsFor(llvm::StringRef Name);

/// What to tell the user if limitsFor takes another architecture's limits for
/// this one; otherwise empty.
std::string noteOnTarget(llvm::StringRef Name);

/// The widest limits: what passes these is rejected by every current GPU.
Limits limitsOfAnyGpu();

} // namespace cudalint

#endif // CUDALINT_CUDA_ARCHITECTURES_H
