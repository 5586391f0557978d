//===- LibraryFaults.h - Wrong calls of libraries -------------------------===//

#ifndef CUDALINT_FAULTS_MEMORY_LIBRARYFAULTS_H
#define CUDALINT_FAULTS_MEMORY_LIBRARYFAULTS_H

#include "Faults/Memory/CopyBounds.h"

namespace cudalint {

struct LibraryFault {
  const LibraryCall *Call;
  Decision Level = {};
  /// One of these: the rule that is broken, or the operand at fault.
  const LibraryCall::Rule *Broken = nullptr;
  const LibraryCall::Operand *Operand = nullptr;
  const Region *Memory = nullptr;
  /// Set if the operand passes the end of Memory, and is not on the wrong side.
  std::optional<Overrun> Past = {};
  Valuation Witness = {};
  InputSet Inputs = {};
};

/// The gravest of each call.
std::vector<LibraryFault> findLibraryFaults(Queries &Ask);

} // namespace cudalint

#endif // CUDALINT_FAULTS_MEMORY_LIBRARYFAULTS_H
