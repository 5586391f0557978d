//===- Version.h - What a buffer holds, by its writes ---------------------===//
//
// The interpreter keeps scalars only at constant offsets. For the rest of a
// region it keeps the list of writes, from which a finder works out what one
// element holds, or that nothing has written it.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_TRACE_VERSION_H
#define CUDALINT_TRACE_VERSION_H

#include "Symbolic/Path.h"

namespace cudalint {

struct Launch;
struct Region;

/// A null version stands for contents that may be anything.
struct Version {
  enum class Sort : uint8_t {
    /// Like a null version, but one of its own.
    Unknown,
    /// Device memory as it comes from its allocation.
    Unset,
    /// Each byte of the range is Value, or is unknown if that is null.
    Fill,
    /// The range holds what Other does from the offset Value on.
    Copy,
    /// The host stores Value at Offset, once for each value of its symbols.
    Store,
    Table,
    /// The stores of Site into Memory.
    Kernel,
    /// Other where Value holds, and otherwise Before.
    Merge,
  };
  struct Entry {
    int64_t Offset;
    Term Value;
  };

  Sort Kind;
  /// What is left wherever this one does not write.
  const Version *Before = nullptr;
  /// The range: Rows rows of Bytes, Pitch apart. Without a pitch it is one row,
  /// and without an offset the whole region.
  Term Offset = nullptr, Bytes = nullptr, Rows = nullptr, Pitch = nullptr;
  Term Value = nullptr;
  const Version *Other = nullptr;
  /// A store is made where the conditions from Since to When hold. The terms
  /// from the number FirstOwn on differ from one of its runs to the next.
  Path When = nullptr, Since = nullptr;
  uint32_t FirstOwn = UINT32_MAX;
  /// In the order of their offsets.
  llvm::ArrayRef<Entry> Entries = {};
  const Launch *Site = nullptr;
  const Region *Memory = nullptr;
  /// The event that made it, for a copy of the runtime.
  unsigned Order = 0;
  unsigned Depth = 0;
  /// Whether a part of it has been in device memory.
  bool FromDevice = false;
};

} // namespace cudalint

#endif // CUDALINT_TRACE_VERSION_H
