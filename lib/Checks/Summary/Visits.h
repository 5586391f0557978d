//===- Visits.h - Which functions and launches a run has seen -------------===//

#ifndef CUDALINT_CHECKS_SUMMARY_VISITS_H
#define CUDALINT_CHECKS_SUMMARY_VISITS_H

#include "Checks/Base/UnitAnalysis.h"

namespace cudalint {

/// Of a unit by itself, only the entry points and the kernels are listed.
std::vector<Visit> visitsOf(Analysis &Unit);

} // namespace cudalint

#endif // CUDALINT_CHECKS_SUMMARY_VISITS_H
