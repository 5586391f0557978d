//===- Iterations.h - Arithmetic on a loop's iterations -------------------===//

#ifndef CUDALINT_EXECUTION_ITERATIONS_H
#define CUDALINT_EXECUTION_ITERATIONS_H

#include "Symbolic/TermPool.h"

namespace cudalint {

/// An integer or a pointer that moves by the same stride in each iteration.
struct Induction {
  Term Start, Stride;
  /// What it holds at the start of the general iteration.
  Term InIteration;
  /// It makes its stride in several steps.
  bool HasStops = false;

  /// Whether Value is one stride further than InIteration.
  bool movesTo(Term Value) const;
};

/// The condition that all iterations before K went on, as K does under GoesOn.
Term isReached(TermPool &Terms, Term K, llvm::ArrayRef<Term> GoesOn);

/// How many iterations K Test lets through, if it holds Own against a fixed
/// limit; otherwise null. With MayEndSooner, the number is one that the loop
/// may reach.
Term iterationsUnder(TermPool &Terms, Term K, Term Test, const Induction &Own,
                     bool MayEndSooner);

} // namespace cudalint

#endif // CUDALINT_EXECUTION_ITERATIONS_H
