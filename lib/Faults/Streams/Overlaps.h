//===- Overlaps.h - Whether two uses of a buffer touch the same byte ------===//

#ifndef CUDALINT_FAULTS_STREAMS_OVERLAPS_H
#define CUDALINT_FAULTS_STREAMS_OVERLAPS_H

#include "Faults/Core/MemoryUses.h"

namespace cudalint {

struct Overlap {
  Decision Level = {};
  /// A byte that both touch; none if data decides which.
  std::optional<Wide> Byte;
  Valuation Witness;
  InputSet Inputs;
};

/// Looks for a run in which Given holds, and both uses happen and meet.
/// Decides is the part of the second use's path that decides whether it
/// happens.
std::optional<Overlap> findOverlap(Queries &Ask, const MemoryUse &First,
                                   const MemoryUse &Second,
                                   llvm::ArrayRef<Term> Given, Path Decides);

} // namespace cudalint

#endif // CUDALINT_FAULTS_STREAMS_OVERLAPS_H
