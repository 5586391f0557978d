//===- Linearization.h - Polynomial inequalities for a linear solver ------===//
//
// Each product of variables is a variable of its own to the solver. What ties
// them together are lemmas: a known `P >= 0` times a product that is not
// negative. From `h - 1 - y >= 0` comes `h*w - w - y*w >= 0`, which is a bound
// for the index `y*w + x`.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_SYMBOLIC_LINEARIZATION_H
#define CUDALINT_SYMBOLIC_LINEARIZATION_H

#include "Symbolic/Inequalities.h"
#include "Symbolic/Z3Session.h"
#include <set>

namespace cudalint {

/// Follows Known as it grows. It uses the solver, which must have no other
/// work, for as long as it lives.
class Linearization {
public:
  Linearization(const Inequalities &Known, Z3Session &Z3, uint64_t &Steps);
  ~Linearization();
  Linearization(const Linearization &) = delete;
  Linearization &operator=(const Linearization &) = delete;

  /// Whether what has been assumed cannot hold together with Also.
  bool excludes(const Formula &Also);

private:
  struct Fact {
    Polynomial AtLeastZero;
    z3::expr When;
    /// How many of Products it has been held against.
    size_t Seen = 0;
    std::set<Monomial> Factors = {};
  };

  z3::expr variableFor(const Monomial &Product);
  z3::expr linear(const Polynomial &P);
  z3::expr translate(const Formula &F, bool IsAssumed);
  void addLemma(Fact &Source, const Monomial &Factor);
  void addLemmas();

  const Inequalities &Known;
  Z3Session &Z3;
  uint64_t &Steps;
  std::map<Monomial, z3::expr> Variables;
  /// The monomials of two or more variables, in the order of their first use.
  std::vector<Monomial> Products;
  std::vector<Fact> Facts;
  std::set<Polynomial> Stated;
  std::map<Formula, z3::expr> Translated;
  size_t Degree = 0, Taken = 0;
  unsigned Lemmas = 0;
};

} // namespace cudalint

#endif // CUDALINT_SYMBOLIC_LINEARIZATION_H
