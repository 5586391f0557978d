//===- Polynomial.h - Sums of products, in a normal form ------------------===//

#ifndef CUDALINT_SYMBOLIC_POLYNOMIAL_H
#define CUDALINT_SYMBOLIC_POLYNOMIAL_H

#include "Symbolic/Term.h"
#include "llvm/ADT/SmallVector.h"
#include <map>
#include <optional>

namespace cudalint {

using Variable = uint64_t;
/// A product of variables, in rising order.
using Monomial = llvm::SmallVector<Variable, 4>;

Monomial operator*(const Monomial &A, const Monomial &B);
/// Whole without the variables that it shares with Other.
Monomial without(const Monomial &Whole, const Monomial &Other);
/// Whole without Factor, if that divides it.
std::optional<Monomial> quotient(const Monomial &Whole, const Monomial &Factor);

/// Over unbounded integers. `w * (h + 1)` and `h * w + w` are equal.
class Polynomial {
public:
  Polynomial() = default;
  Polynomial(Wide Constant) : Polynomial(Monomial(), Constant) {}
  explicit Polynomial(const Monomial &Product, Wide Coefficient = 1);

  /// No coefficient is zero.
  const std::map<Monomial, Wide> &summands() const { return Summands; }
  size_t degree() const;
  /// The greatest of its variables; 0 for a constant.
  Variable leadingVariable() const;
  /// The summand with the greatest variables. The polynomial must not be zero.
  const std::pair<const Monomial, Wide> &lead() const;
  std::optional<Wide> constant() const;
  /// Whether the product with Other is small enough to compute and to use.
  bool canMultiply(const Polynomial &Other) const;

  Polynomial &operator+=(const Polynomial &Other);
  friend Polynomial operator+(Polynomial A, const Polynomial &B) {
    return A += B;
  }
  friend Polynomial operator*(const Polynomial &A, const Polynomial &B);
  friend Polynomial operator-(Polynomial A, const Polynomial &B) {
    for (const auto &[Product, Coefficient] : B.Summands)
      A.add(Product, -Coefficient);
    return A;
  }
  bool operator==(const Polynomial &O) const { return Summands == O.Summands; }
  bool operator<(const Polynomial &O) const { return Summands < O.Summands; }

private:
  void add(const Monomial &Product, Wide Coefficient);

  std::map<Monomial, Wide> Summands;
};

} // namespace cudalint

#endif // CUDALINT_SYMBOLIC_POLYNOMIAL_H
