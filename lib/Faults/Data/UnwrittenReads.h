//===- UnwrittenReads.h - Uses of memory that nothing has written ---------===//

#ifndef CUDALINT_FAULTS_DATA_UNWRITTENREADS_H
#define CUDALINT_FAULTS_DATA_UNWRITTENREADS_H

#include "Faults/Core/Queries.h"

namespace cudalint {

struct UnwrittenRead {
  /// A kernel's Access, a HostRead or a LibraryCall.
  const Event *At;
  const Region *Memory;
  /// The launch that reads, or else the one that has last written; may be null.
  const Launch *Site;
  const Access *InKernel = nullptr;
  const LibraryCall *Library = nullptr;
  /// It is only handed to a caller.
  bool IsReturned = false;
  /// The allocation that the value comes from.
  const Region *Fresh = nullptr;
  /// The byte that is read; nothing if no byte at all has been written.
  std::optional<Wide> Offset = {};
  int64_t ElementBytes = 1;
  /// Where a kernel's value is used.
  const Event *Use = nullptr;
  Decision Level = {};
  Valuation Witness = {};
  InputSet Inputs = {};
};

/// At most one certain one for each allocation, and each shared array.
std::vector<UnwrittenRead> findUnwrittenReads(Queries &Ask);

} // namespace cudalint

#endif // CUDALINT_FAULTS_DATA_UNWRITTENREADS_H
