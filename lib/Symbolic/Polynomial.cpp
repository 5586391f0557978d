//===- Polynomial.cpp - Sums of products, in a normal form ----------------===//

#include "Symbolic/Polynomial.h"
#include "Symbolic/Arithmetic.h"
#include "llvm/ADT/STLExtras.h"
#include <algorithm>

namespace cudalint {

Monomial operator*(const Monomial &A, const Monomial &B) {
  Monomial Product;
  std::merge(A.begin(), A.end(), B.begin(), B.end(),
             std::back_inserter(Product));
  return Product;
}

Monomial without(const Monomial &Whole, const Monomial &Other) {
  Monomial Rest;
  std::set_difference(Whole.begin(), Whole.end(), Other.begin(), Other.end(),
                      std::back_inserter(Rest));
  return Rest;
}

std::optional<Monomial> quotient(const Monomial &Whole,
                                 const Monomial &Factor) {
  if (!std::includes(Whole.begin(), Whole.end(), Factor.begin(), Factor.end()))
    return std::nullopt;
  return without(Whole, Factor);
}

Polynomial::Polynomial(const Monomial &Product, Wide Coefficient) {
  add(Product, Coefficient);
}

void Polynomial::add(const Monomial &Product, Wide Coefficient) {
  if (Coefficient == 0)
    return;
  const auto Sum = Summands.try_emplace(Product).first;
  Sum->second += Coefficient;
  if (Sum->second == 0)
    Summands.erase(Sum);
}

size_t Polynomial::degree() const {
  size_t Degree = 0;
  for (const auto &[Product, Coefficient] : Summands)
    Degree = std::max(Degree, Product.size());
  return Degree;
}

Variable Polynomial::leadingVariable() const {
  return degree() ? lead().first.back() : 0;
}

const std::pair<const Monomial, Wide> &Polynomial::lead() const {
  return *llvm::max_element(Summands, [](const auto &A, const auto &B) {
    return std::lexicographical_compare(A.first.rbegin(), A.first.rend(),
                                        B.first.rbegin(), B.first.rend());
  });
}

std::optional<Wide> Polynomial::constant() const {
  if (degree() > 0)
    return std::nullopt;
  return Summands.empty() ? 0 : Summands.begin()->second;
}

bool Polynomial::canMultiply(const Polynomial &Other) const {
  constexpr size_t MaxDegree = 7, MaxSummands = 96;
  // Sums of such products stay far inside 127 bits.
  constexpr int MaxBits = 100;
  auto Bits = [](const Polynomial &P) {
    int Most = 0;
    for (const auto &[Product, Coefficient] : P.Summands)
      Most = std::max(Most, bitsOf(Coefficient));
    return Most;
  };
  return degree() + Other.degree() <= MaxDegree &&
         Summands.size() * Other.Summands.size() <= MaxSummands &&
         Bits(*this) + Bits(Other) <= MaxBits;
}

Polynomial &Polynomial::operator+=(const Polynomial &Other) {
  for (const auto &[Product, Coefficient] : Other.Summands)
    add(Product, Coefficient);
  return *this;
}

Polynomial operator*(const Polynomial &A, const Polynomial &B) {
  Polynomial Result;
  for (const auto &[X, OfX] : A.Summands)
    for (const auto &[Y, OfY] : B.Summands)
      Result.add(X * Y, OfX * OfY);
  return Result;
}

} // namespace cudalint
