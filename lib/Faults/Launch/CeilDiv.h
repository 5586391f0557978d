//===- CeilDiv.h - How a grid is computed from a size ---------------------===//

#ifndef CUDALINT_FAULTS_LAUNCH_CEILDIV_H
#define CUDALINT_FAULTS_LAUNCH_CEILDIV_H

#include "Symbolic/TermPool.h"
#include "Symbolic/Valuation.h"

namespace cudalint {

/// A grid extent that is a size divided by the work of one block.
struct Quotient {
  Term Size, Divisor;
  bool RoundsUp;
};

/// Reads Extent as a quotient, along the branches that V takes.
std::optional<Quotient> asQuotient(TermPool &Terms, Term Extent,
                                   const Valuation &V);
/// The same, if the quotient is rounded up.
std::optional<Quotient> asRoundedUp(TermPool &Terms, Term Extent,
                                    const Valuation &V);

} // namespace cudalint

#endif // CUDALINT_FAULTS_LAUNCH_CEILDIV_H
