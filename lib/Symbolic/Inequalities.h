//===- Inequalities.h - Polynomial inequalities, and what follows ---------===//
//
// To show `P >= 0`, its leading summand is replaced by what an assumption says
// of it, again and again, until the ranges of the variables tell. From `y < h`
// and `x < w`, `h*w - 1 - y*w - x` becomes `w - 1 - x`, and then 0. That is far
// cheaper than a solver, and is enough for most indices.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_SYMBOLIC_INEQUALITIES_H
#define CUDALINT_SYMBOLIC_INEQUALITIES_H

#include "Symbolic/Arithmetic.h"
#include "Symbolic/Formula.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <deque>

namespace cudalint {

/// A conjunction of formulas over integer variables.
class Inequalities {
public:
  explicit Inequalities(uint64_t &Steps) : Steps(Steps) {}

  /// A variable is taken to be bounded by those of a lower Rank, and by earlier
  /// ones of its own.
  Polynomial newVariable(Interval Range, uint32_t Rank);
  static uint32_t rankOf(const Polynomial &P) {
    return P.leadingVariable() >> IndexBits;
  }

  /// A range that reaches this far stands for one without an end.
  static constexpr Wide Endless = Wide(1) << 110;
  /// A range that holds P for all values of its variables.
  Interval rangeOf(const Polynomial &P) const;
  Interval rangeOf(const Monomial &Product) const;

  /// The formula `P >= 0`, which is a constant if the ranges decide it.
  Formula atLeastZero(const Polynomial &P);
  void assume(const Formula &F);
  void assumeAtLeastZero(const Polynomial &P);
  llvm::ArrayRef<Formula> assumed() const { return Assumed; }

  /// Assumes of the variable Made each bound that Like has, but for its
  /// constant, where that can be shown. An index that is mirrored or wrapped at
  /// an edge keeps the guards of the plain one.
  void inheritBounds(const Polynomial &Made, const Polynomial &Like);

  /// The polynomials that give a product in use when multiplied by Divisor.
  std::vector<Polynomial> cofactorsOf(const Polynomial &Divisor) const;

  /// Whether `P >= 0` follows, by at most Effort substitutions.
  bool shows(const Polynomial &P, unsigned Effort);
  /// Whether F cannot hold together with what has been assumed.
  bool excludes(const Formula &F, unsigned Effort);

private:
  static constexpr unsigned IndexBits = 20;

  /// An inequality, which bounds its leading summand, or a choice of cases.
  struct Fact {
    Formula Says;
    const std::pair<const Monomial, Wide> *Lead;
    bool IsSplit = false;
  };

  Interval uncappedRangeOf(const Monomial &Product) const;
  void noteProducts(const Polynomial &P);
  void learn(const Formula &F);
  bool eliminate(const Polynomial &P);
  bool substitute(const Polynomial &P, const Polynomial &Known);
  bool refute(const Formula &F);
  bool inEachCase(const Formula &F, llvm::function_ref<bool()> Goal);
  bool search(unsigned Effort, llvm::function_ref<bool()> Goal);

  uint64_t &Steps;
  /// How many more substitutions may be made, and how many of them may be
  /// another than the first that applies.
  unsigned Fuel = 0, Detours = 0;
  /// Whether more detours would have been of use.
  bool LackedDetours = false;
  std::vector<Interval> Ranges;
  /// Products of positive variables, each with the most that it is assumed to
  /// be.
  std::vector<std::pair<Monomial, Wide>> Caps;
  std::vector<Formula> Assumed;
  /// What has been assumed, and what holds in the case at hand.
  std::deque<Fact> Facts;
  bool IsAbsurd = false;
  /// The monomials of two or more variables, in the order of their first use.
  std::vector<Monomial> Products;
};

} // namespace cudalint

#endif // CUDALINT_SYMBOLIC_INEQUALITIES_H
