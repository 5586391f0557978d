//===- MergeParses.h - The outcomes of several parses of one unit ---------===//

#ifndef CUDALINT_FRONTEND_PARSE_SIDES_MERGEPARSES_H
#define CUDALINT_FRONTEND_PARSE_SIDES_MERGEPARSES_H

#include "Frontend/Parse/Sides/SideComparison.h"

namespace cudalint {

/// Joins the parses of both sides, each for what it sees as that side does.
UnitOutcome mergeSides(UnitOutcome Device, UnitOutcome Host,
                       const SideComparison &Sides);

/// The outcome for some targets that all see the same code.
struct TargetOutcome {
  /// As in "sm_80, sm_86".
  std::string Targets;
  UnitOutcome Outcome;
};

/// Joins the outcomes for all targets, of which the first speaks where they
/// agree. A launch gets the worst verdict.
UnitOutcome mergeTargets(std::vector<TargetOutcome> Parts);

} // namespace cudalint

#endif // CUDALINT_FRONTEND_PARSE_SIDES_MERGEPARSES_H
