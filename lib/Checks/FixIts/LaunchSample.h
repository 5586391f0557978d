//===- LaunchSample.h - A launch with values for its inputs ---------------===//

#ifndef CUDALINT_CHECKS_FIXITS_LAUNCHSAMPLE_H
#define CUDALINT_CHECKS_FIXITS_LAUNCHSAMPLE_H

#include "Checks/Base/UnitAnalysis.h"

namespace cudalint {

struct LaunchSample {
  const Launch &Site;
  const Valuation &Inputs;
  TermPool &Terms;
  Search &Solver;
  /// The conditions that keep a thread within the launch's shape.
  llvm::SmallVector<Term> Shape;

  /// Whether some thread is shown to take When and to meet Conditions, or shown
  /// not to. Both may be false.
  bool someThread(Path When, llvm::ArrayRef<Term> Conditions) const;
  bool noThread(Path When, llvm::ArrayRef<Term> Conditions) const;

  /// The condition that A passes the end of its buffer; null if the end is not
  /// known.
  Term overruns(const Access &A) const;

  /// The size and the divisor that the grid's extent is a quotient of.
  std::optional<std::pair<Wide, Wide>> division(unsigned Axis) const;
};

/// False also if the launch was not followed to its end.
bool holdsInEverySample(Analysis &Unit, const Launch &L,
                        llvm::function_ref<bool(const LaunchSample &)> Holds);

/// Whether T is computed from one of these coordinates, other than by a load.
bool follows(Term T, uint32_t Coordinates);

} // namespace cudalint

#endif // CUDALINT_CHECKS_FIXITS_LAUNCHSAMPLE_H
