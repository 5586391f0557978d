//===- CopyBounds.h - Copies and fills that pass the end of a buffer ------===//

#ifndef CUDALINT_FAULTS_MEMORY_COPYBOUNDS_H
#define CUDALINT_FAULTS_MEMORY_COPYBOUNDS_H

#include "Faults/Core/Queries.h"

namespace cudalint {

struct Overrun {
  Decision Level = {};
  const Copy::Side *Side = nullptr;
  /// Null if the rows are wider than the side's pitch.
  const Region *Memory = nullptr;
  /// The offset of the first byte, and that after the last; or the row's width
  /// as End. Limit is the buffer's size, or the pitch.
  Wide Start = 0, End = 0, Limit = 0;
  Valuation Witness;
  InputSet Inputs;
  /// A size left its type, which is the real mistake.
  bool FromOverflow = false;
};

std::optional<Overrun> findCopyOverrun(Queries &Ask, const Copy &C);

} // namespace cudalint

#endif // CUDALINT_FAULTS_MEMORY_COPYBOUNDS_H
