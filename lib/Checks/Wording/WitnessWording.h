//===- WitnessWording.h - Puts the values of a witness into words ---------===//

#ifndef CUDALINT_CHECKS_WORDING_WITNESSWORDING_H
#define CUDALINT_CHECKS_WORDING_WITNESSWORDING_H

#include "Faults/Core/Inputs.h"
#include "Trace/Trace.h"

namespace cudalint {

/// "n = 1031, rows = 263"; empty if there are no inputs.
std::string describe(const InputSet &Inputs, const Valuation &V);

/// ", when n = 1031"; empty if there are no inputs.
std::string when(const InputSet &Inputs, const Valuation &V);

/// "thread (7,7) of block (127,127)", without the axes that the launch lacks.
std::string describeThread(const KernelRun &Run, const Valuation &V);
/// "128x128" for extents that V decides; otherwise their formulas.
std::string describe(const Extents &E, const Valuation &V);

/// "element 3 of 'tile'", or only the name where there is one element.
std::string describeElement(const Access &A, const Valuation &V);

} // namespace cudalint

#endif // CUDALINT_CHECKS_WORDING_WITNESSWORDING_H
