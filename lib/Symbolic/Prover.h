//===- Prover.h - Refutes conditions with products of unknowns ------------===//
//
// Each term becomes a polynomial. A division is written `a = q*d + r`, and a
// value that may wrap `v = raw - k * 2^bits`. What has no such form is a free
// variable within its range, so a refutation is sound.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_SYMBOLIC_PROVER_H
#define CUDALINT_SYMBOLIC_PROVER_H

#include "Symbolic/IntervalPropagator.h"

namespace cudalint {

struct Z3Session;

/// Where When holds, Size is at most Most in unbounded arithmetic: its sums and
/// products do not get there by wrapping.
struct SizeBound {
  Term When, Size;
  Wide Most;

  bool holdsFor(const Valuation &V) const;
};

/// Whether Conditions and Bounds cannot hold together. R holds the narrowed
/// ranges of Net, which has the terms of Conditions. Earlier conditions serve
/// to show that the arithmetic of later ones does not wrap. Without a solver,
/// it is far quicker and proves less.
bool isContradictory(Z3Session *Z3, llvm::ArrayRef<Term> Conditions,
                     llvm::ArrayRef<SizeBound> Bounds,
                     const IntervalPropagator &Net,
                     const IntervalPropagator::Ranges &R, uint64_t &Steps);

} // namespace cudalint

#endif // CUDALINT_SYMBOLIC_PROVER_H
