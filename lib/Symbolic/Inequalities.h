//===- Inequalities.h - Polynomial inequalities for a linear solver -------===//
//
// Each product of variables is a variable of its own to the solver. What ties
// them together are lemmas: a known `P >= 0` times a product that is not
// negative. From `h - 1 - y >= 0` comes `h*w - w - y*w >= 0`, which bounds `y*w
// + x`.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_SYMBOLIC_INEQUALITIES_H
#define CUDALINT_SYMBOLIC_INEQUALITIES_H

#include "Symbolic/Polynomial.h"
#include "Symbolic/Z3Session.h"
#include <set>
#include <vector>

namespace cudalint {

/// A conjunction of formulas over inequalities. It uses the solver, which must
/// have no other work, for as long as it lives.
class Inequalities {
public:
  Inequalities(Z3Session &Z3, uint64_t &Steps);
  ~Inequalities();
  Inequalities(const Inequalities &) = delete;
  Inequalities &operator=(const Inequalities &) = delete;

  Polynomial newVariable(Interval Range);
  z3::expr newFlag();
  z3::expr truth(bool Value) { return Z3.Context.bool_val(Value); }
  /// A range that holds P for all values of its variables.
  Interval rangeOf(const Polynomial &P) const;

  /// The formula `P >= 0`. Where it is true, it also serves for lemmas.
  z3::expr atLeastZero(const Polynomial &P);
  void assume(const z3::expr &Formula) { Z3.Solver.add(Formula); }
  /// The same as to assume `atLeastZero(P)`, with simpler lemmas.
  void assumeAtLeastZero(const Polynomial &P);

  /// The polynomials that give a product in use when multiplied by Divisor.
  std::vector<Polynomial> cofactorsOf(const Polynomial &Divisor) const;

  /// Whether `P >= 0` follows by putting in one bound after another. That is
  /// far
  /// cheaper than the solver, and shows most arithmetic not to wrap.
  bool plainlyShows(const Polynomial &P);
  /// Whether what has been assumed cannot hold, or cannot together with Also.
  bool isContradictory();
  bool excludes(const z3::expr &Also);

private:
  struct Fact {
    Polynomial AtLeastZero;
    z3::expr When;
    /// How many of Products it has been held against.
    size_t Seen = 0;
    std::set<Monomial> Factors = {};
  };

  Interval rangeOf(const Monomial &Product) const;
  z3::expr variableFor(const Monomial &Product);
  z3::expr linear(const Polynomial &P);
  void addLemma(Fact &Known, const Monomial &Factor);
  void addLemmas();
  bool eliminate(const Polynomial &P, unsigned &Fuel);

  Z3Session &Z3;
  uint64_t &Steps;
  std::vector<Interval> Ranges;
  std::map<Monomial, z3::expr> Variables;
  /// The monomials of two or more variables, in the order of their first use.
  std::vector<Monomial> Products;
  std::vector<Fact> Facts;
  /// The facts that hold without a condition.
  std::vector<Polynomial> Sure;
  /// The index of each fact.
  std::map<Polynomial, size_t> Stated;
  size_t Degree = 0;
  unsigned Names = 0, Lemmas = 0;
};

} // namespace cudalint

#endif // CUDALINT_SYMBOLIC_INEQUALITIES_H
