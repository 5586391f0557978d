//===- InputLimits.h - The largest input for which a launch is right ------===//
//
// Each input is raised by bisection while the others stay small, until a limit
// of the GPU, an overflow, the end of a buffer or the end of the grid is met.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_FAULTS_LAUNCH_INPUTLIMITS_H
#define CUDALINT_FAULTS_LAUNCH_INPUTLIMITS_H

#include "Faults/Launch/LaunchVerdicts.h"

namespace cudalint {

struct InputLimit {
  Term Input;
  Wide Largest;
  Obstacle Breaks;
};

/// The limits of the named inputs that size the launch or its buffers.
std::vector<InputLimit> findInputLimits(Queries &Ask, const Followed &F,
                                        const LaunchRules &Rules, Budget &Work);

} // namespace cudalint

#endif // CUDALINT_FAULTS_LAUNCH_INPUTLIMITS_H
