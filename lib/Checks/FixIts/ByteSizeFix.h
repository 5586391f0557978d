//===- ByteSizeFix.h - Turns a count of elements into bytes ---------------===//

#ifndef CUDALINT_CHECKS_FIXITS_BYTESIZEFIX_H
#define CUDALINT_CHECKS_FIXITS_BYTESIZEFIX_H

#include "Checks/Base/UnitAnalysis.h"
#include "Checks/FixIts/EditPoints.h"

namespace cudalint {

/// Multiplies the size of the buffer that Faulty overruns in L, which is too
/// small by the size of its elements. The size must serve nothing else.
Fix byteSizeFix(const Launch &L, const Access &Faulty, Analysis &Unit);

} // namespace cudalint

#endif // CUDALINT_CHECKS_FIXITS_BYTESIZEFIX_H
