//===- Assertions.h - Assertions that a thread breaks ---------------------===//

#ifndef CUDALINT_FAULTS_BOUNDS_ASSERTIONS_H
#define CUDALINT_FAULTS_BOUNDS_ASSERTIONS_H

#include "Faults/Core/Queries.h"

namespace cudalint {

struct AssertionFault {
  const Launch *Site;
  const FailedAssertion *At;
  Decision Level;
  Valuation Witness;
  InputSet Inputs;
};

/// At most one for each assertion and launch.
std::vector<AssertionFault> findFailedAssertions(Queries &Ask);

} // namespace cudalint

#endif // CUDALINT_FAULTS_BOUNDS_ASSERTIONS_H
