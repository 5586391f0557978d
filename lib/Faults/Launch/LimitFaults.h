//===- LimitFaults.h - Values for which a launch is refused ---------------===//

#ifndef CUDALINT_FAULTS_LAUNCH_LIMITFAULTS_H
#define CUDALINT_FAULTS_LAUNCH_LIMITFAULTS_H

#include "Faults/Core/Queries.h"
#include "Faults/Launch/LaunchRules.h"

namespace cudalint {

struct LimitFault {
  const Launch *Site;
  LaunchRule Rule;
  Valuation Witness;
  Decision Level;

  Wide value() const { return Witness.range(Rule.Value).Lo; }
  Wide limit() const { return Witness.range(Rule.Limit).Lo; }
};

/// The rules that one launch breaks, the most telling first.
using LimitFaults = llvm::SmallVector<LimitFault, 1>;

/// For each launch as written, the rules that it breaks for the narrowest
/// inputs for which it breaks any.
std::vector<LimitFaults> findLimitFaults(Queries &Ask, SearchRange Within);

} // namespace cudalint

#endif // CUDALINT_FAULTS_LAUNCH_LIMITFAULTS_H
