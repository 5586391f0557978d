//===- WrittenBytes.h - Which bytes of a buffer may have been written -----===//

#ifndef CUDALINT_FAULTS_DATA_WRITTENBYTES_H
#define CUDALINT_FAULTS_DATA_WRITTENBYTES_H

#include "Faults/Core/Queries.h"

namespace cudalint {

/// Whether some byte of these contents may come fresh from an allocation.
bool mayBeUnset(const Version *Held);
/// The launch that has last written to them, or to what they were copied from.
const Launch *lastKernelOf(const Version *Held);
/// The allocation that their unset bytes come from, or null.
const Region *freshRegionOf(const Version *Held);

/// Whether A leaves a value that does not depend on the one before.
bool defines(const Trace &Record, const Access &A);

/// Answers for one scenario. An update does not count as a write: what was not
/// defined before it is not after it.
class WrittenBytes {
public:
  WrittenBytes(Queries &Ask, const Valuation &FixedInputs, Path When)
      : Ask(Ask), Terms(Ask.Terms), FixedInputs(FixedInputs), When(When) {}

  /// A condition that holds for every byte that is written, and maybe for some
  /// between those. With a constant offset it looks between them too.
  Term mayCover(const Version *Held, Term Offset);
  /// The same for what the kernel itself writes before a read. In shared memory
  /// the inputs must include the block.
  Term mayCoverBefore(const Launch &L, const Access &Read, Term Offset);

  /// Whether a write that was looked at leaves gaps between its elements.
  bool HasGaps = false;

private:
  Term mayCover(const Launch &L, llvm::ArrayRef<const Access *> Writes,
                Term Offset);

  Queries &Ask;
  TermPool &Terms;
  const Valuation &FixedInputs;
  Path When;
};

} // namespace cudalint

#endif // CUDALINT_FAULTS_DATA_WRITTENBYTES_H
