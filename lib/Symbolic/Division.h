//===- Division.h - Cancels a factor of a product of sizes ----------------===//

#ifndef CUDALINT_SYMBOLIC_DIVISION_H
#define CUDALINT_SYMBOLIC_DIVISION_H

#include "Symbolic/TermPool.h"

namespace cudalint {

/// `A / B`, where `rows * columns / rows` of signed 64-bit inputs is `columns`.
/// Unlike the pool's own division, this takes it that the product does not
/// overflow and the divisor is not zero, since both are undefined in C++.
Term divide(TermPool &Terms, Term A, Term B);

} // namespace cudalint

#endif // CUDALINT_SYMBOLIC_DIVISION_H
