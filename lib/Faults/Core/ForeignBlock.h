//===- ForeignBlock.h - A block whose shape is settled out of view --------===//

#ifndef CUDALINT_FAULTS_CORE_FOREIGNBLOCK_H
#define CUDALINT_FAULTS_CORE_FOREIGNBLOCK_H

#include "Trace/Trace.h"

namespace cudalint {

/// Whether Values follow something that another file has settled: a member of
/// its objects, or its function's result.
bool hasForeignInput(const Launch &L, llvm::ArrayRef<Term> Values);

/// Whether the block has such an input, as from a table of the device's
/// properties, on an axis where the kernel never asks for its extent. The
/// kernel is then made for one shape, and which is not known.
bool hasForeignBlock(const Launch &L);

/// Whether L is only assumed, in a unit that has `main` or launches other
/// kernels. Its kernel is then not in use, and its shape is anybody's guess.
bool isLeftOut(const Trace &Record, const Launch &L);

} // namespace cudalint

#endif // CUDALINT_FAULTS_CORE_FOREIGNBLOCK_H
