//===- Share.h - One proof's part of the solver's steps -------------------===//

#ifndef CUDALINT_FAULTS_PROOFS_SHARE_H
#define CUDALINT_FAULTS_PROOFS_SHARE_H

#include "Symbolic/Search.h"

namespace cudalint {

/// Gives the solver a part of the steps that are left, so that the later
/// launches of a unit get some too.
class Share {
public:
  Share(Search &Solver, uint64_t &Left)
      : Solver(Solver), Left(Left), Outer(Solver.Work),
        Declined(Solver.Declined) {
    constexpr uint64_t Least = 500'000, Most = 6'000'000;
    Solver.Work = {std::clamp(Left / 10, Least, Most)};
  }
  ~Share() {
    Left -= std::min(Left, std::exchange(Solver.Work, Outer).Steps);
    // The verdict says it if a proof was cut short, and no finding is lost.
    Solver.Declined = Declined;
  }

private:
  Search &Solver;
  uint64_t &Left;
  const Search::Allowance Outer;
  const unsigned Declined;
};

} // namespace cudalint

#endif // CUDALINT_FAULTS_PROOFS_SHARE_H
