//===- ForeignBlock.h - A block whose shape is settled out of view --------===//

#ifndef CUDALINT_FAULTS_FOREIGNBLOCK_H
#define CUDALINT_FAULTS_FOREIGNBLOCK_H

#include "Trace/Trace.h"

namespace cudalint {

/// Whether the block follows something from another file, such as a table of
/// the device's properties, on an axis where the kernel never asks for its
/// extent. The kernel is then made for one shape, and which is not known.
bool hasForeignBlock(const Launch &L);

} // namespace cudalint

#endif // CUDALINT_FAULTS_FOREIGNBLOCK_H
