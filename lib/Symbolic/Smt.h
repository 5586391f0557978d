//===- Smt.h - Asks Z3 what the ranges leave open -------------------------===//
//
// Only linear integer arithmetic reaches Z3. Anything else is a free value
// within its range, so "impossible" is sound and a model is only a candidate.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_SYMBOLIC_SMT_H
#define CUDALINT_SYMBOLIC_SMT_H

#include "Symbolic/IntervalPropagator.h"
#include <memory>

namespace cudalint {

enum class Verdict { Witness, Impossible, Unknown };

struct Z3Session;

class Smt {
public:
  Smt();
  ~Smt();

  /// Whether each operator is on integers, and linear or narrow in an operand.
  static bool isExact(const IntervalPropagator &Net,
                      const IntervalPropagator::Ranges &R);

  /// Looks for values within R, which must be narrowed, and adds them to Model.
  Verdict solve(const IntervalPropagator &Net,
                const IntervalPropagator::Ranges &R, Valuation &Model);

  Z3Session &session();

private:
  /// Made on first use: most units never need it.
  std::unique_ptr<Z3Session> Z3;
};

} // namespace cudalint

#endif // CUDALINT_SYMBOLIC_SMT_H
