//===- Inequalities.cpp - Polynomial inequalities for a linear solver -----===//

#include "Symbolic/Inequalities.h"
#include "llvm/ADT/STLExtras.h"
#include <algorithm>

namespace cudalint {

/// A range that reaches this far stands for one without an end.
static constexpr Wide Endless = Wide(1) << 110;

Inequalities::Inequalities(Z3Session &Z3, uint64_t &Steps)
    : Z3(Z3), Steps(Steps) {
  Z3.Solver.push();
}

Inequalities::~Inequalities() { Z3.Solver.pop(); }

z3::expr Inequalities::newFlag() {
  return Z3.Context.constant(Z3.Context.int_symbol(Names++),
                             Z3.Context.bool_sort());
}

Polynomial Inequalities::newVariable(Interval Range) {
  if (Range.isPoint())
    return Range.Lo;
  const Monomial Variable{unsigned(Ranges.size())};
  Ranges.push_back(Range);
  // The limits of a type make no useful lemma.
  constexpr Interval Telling{-(Wide(1) << 30), Wide(1) << 30};
  if (Telling.contains(Range.Lo))
    assumeAtLeastZero(Polynomial(Variable) - Range.Lo);
  if (Telling.contains(Range.Hi))
    assumeAtLeastZero(Range.Hi - Polynomial(Variable));
  return Polynomial(Variable);
}

static Interval times(Interval A, Interval B) {
  if (bitsOf(std::max(-A.Lo, A.Hi)) + bitsOf(std::max(-B.Lo, B.Hi)) >=
      bitsOf(Endless))
    return {A.Lo >= 0 && B.Lo >= 0 ? 0 : -Endless, Endless};
  const auto [Lo, Hi] =
      std::minmax({A.Lo * B.Lo, A.Lo * B.Hi, A.Hi * B.Lo, A.Hi * B.Hi});
  return {Lo, Hi};
}

Interval Inequalities::rangeOf(const Monomial &Product) const {
  Interval Range = Interval::point(1);
  for (const unsigned Variable : Product)
    Range = times(Range, Ranges[Variable]);
  return Range;
}

Interval Inequalities::rangeOf(const Polynomial &P) const {
  Interval Sum = Interval::point(0);
  for (const auto &[Product, Coefficient] : P.summands()) {
    const Interval Own = times(rangeOf(Product), Interval::point(Coefficient));
    Sum.Lo = std::min(Sum.Lo, Own.Lo) <= -Endless
                 ? -Endless
                 : std::min(Sum.Lo + Own.Lo, Endless - 1);
    Sum.Hi = std::max(Sum.Hi, Own.Hi) >= Endless
                 ? Endless
                 : std::max(Sum.Hi + Own.Hi, 1 - Endless);
  }
  return Sum;
}

z3::expr Inequalities::variableFor(const Monomial &Product) {
  if (const auto Known = Variables.find(Product); Known != Variables.end())
    return Known->second;
  const z3::expr Variable = Z3.Context.constant(Z3.Context.int_symbol(Names++),
                                                Z3.Context.int_sort());
  const Interval Range = rangeOf(Product);
  if (Range.Lo > -Endless)
    assume(Variable >= Z3.number(Range.Lo));
  if (Range.Hi < Endless)
    assume(Variable <= Z3.number(Range.Hi));
  if (Product.size() > 1)
    Products.push_back(Product);
  return Variables.emplace(Product, Variable).first->second;
}

z3::expr Inequalities::linear(const Polynomial &P) {
  z3::expr_vector Summands(Z3.Context);
  Summands.push_back(Z3.number(0));
  for (const auto &[Product, Coefficient] : P.summands())
    Summands.push_back(Product.empty()
                           ? Z3.number(Coefficient)
                           : Z3.number(Coefficient) * variableFor(Product));
  constexpr uint64_t PerSummand = 60;
  Steps += PerSummand * Summands.size();
  return z3::sum(Summands);
}

z3::expr Inequalities::atLeastZero(const Polynomial &P) {
  const Interval Range = rangeOf(P);
  if (Range.Lo >= 0 || Range.Hi < 0)
    return truth(Range.Lo >= 0);
  const auto [Entry, IsNew] = Stated.try_emplace(P, Facts.size());
  if (IsNew)
    Facts.push_back({P, linear(P) >= 0});
  Degree = std::max(Degree, P.degree());
  return Facts[Entry->second].When;
}

void Inequalities::assumeAtLeastZero(const Polynomial &P) {
  assume(linear(P) >= 0);
  if (P.constant())
    return;
  Sure.push_back(P);
  const auto [Entry, IsNew] = Stated.try_emplace(P, Facts.size());
  if (IsNew)
    Facts.push_back({P, truth(true)});
  Degree = std::max(Degree, P.degree());
}

std::vector<Polynomial>
Inequalities::cofactorsOf(const Polynomial &Divisor) const {
  constexpr size_t MaxCofactors = 3;
  std::vector<Polynomial> Found;
  if (Divisor.summands().size() == 1 && !Divisor.constant())
    for (const Monomial &Product : Products)
      if (const std::optional<Monomial> Rest =
              quotient(Product, Divisor.summands().begin()->first);
          Rest && !Rest->empty() && Found.size() < MaxCofactors)
        Found.emplace_back(*Rest);
  return Found;
}

void Inequalities::addLemma(Fact &Known, const Monomial &Factor) {
  constexpr unsigned MaxLemmas = 400;
  if (Factor.empty() || Lemmas == MaxLemmas ||
      Factor.size() + Known.AtLeastZero.degree() > Degree ||
      !Known.AtLeastZero.canMultiply(Polynomial(Factor)) ||
      !Known.Factors.insert(Factor).second)
    return;
  z3::expr When = Known.When;
  Polynomial Excess(Factor);
  for (const unsigned Variable : Factor)
    if (Ranges[Variable].Lo < 0)
      When = When && variableFor({Variable}) >= 0;
  // With the least value of the factor, `w, h >= 1` gives `w*h >= w + h - 1`.
  if (const Wide Least = rangeOf(Factor).Lo;
      Least > 0 && Known.AtLeastZero.canMultiply(Least))
    Excess += -Least;
  assume(z3::implies(When, linear(Known.AtLeastZero * Excess) >= 0));
  ++Lemmas;
}

/// Multiplies each fact by whatever turns one of its monomials into one in use.
void Inequalities::addLemmas() {
  constexpr unsigned Rounds = 3;
  for (unsigned Round = 0; Round < Rounds; ++Round) {
    const size_t InUse = Products.size();
    // The latest facts are nearest to the question.
    for (Fact &Known : llvm::reverse(Facts))
      for (; Known.Seen < InUse; ++Known.Seen)
        for (const auto &[Own, Coefficient] : Known.AtLeastZero.summands())
          if (!Own.empty())
            if (const std::optional<Monomial> Factor =
                    quotient(Products[Known.Seen], Own))
              addLemma(Known, *Factor);
  }
}

/// The summand with the newest variables, which are bounded by older ones.
static const std::pair<const Monomial, Wide> &leadOf(const Polynomial &P) {
  return *llvm::max_element(P.summands(), [](const auto &A, const auto &B) {
    return std::lexicographical_compare(A.first.rbegin(), A.first.rend(),
                                        B.first.rbegin(), B.first.rend());
  });
}

bool Inequalities::eliminate(const Polynomial &P, unsigned &Fuel) {
  const Interval Range = rangeOf(P);
  if (Range.Lo >= 0 || Range.Hi < 0 || Fuel == 0)
    return Range.Lo >= 0;
  --Fuel;
  Steps += 10 * P.summands().size() + Sure.size();
  const auto [Lead, Coefficient] = leadOf(P);
  const Wide Weight = Coefficient < 0 ? -Coefficient : Coefficient;
  for (const Polynomial &Known : llvm::reverse(Sure)) {
    const auto &[Its, ItsCoefficient] = leadOf(Known);
    if ((ItsCoefficient < 0) != (Coefficient < 0))
      continue;
    Polynomial Rest = P;
    std::optional<Monomial> Factor = quotient(Lead, Its);
    // A bound on `w*h*d` is one on `w*h` too.
    if (const std::optional<Monomial> More = quotient(Its, Lead);
        !Factor && More && Coefficient < 0 && rangeOf(*More).Lo >= 1 &&
        rangeOf(Lead).Lo >= 0) {
      Rest += Polynomial(Its, Coefficient) - Polynomial(Lead, Coefficient);
      Factor = Monomial();
    }
    const Wide Scale = ItsCoefficient < 0 ? -ItsCoefficient : ItsCoefficient;
    if (!Factor || !Rest.canMultiply(Scale) ||
        !Known.canMultiply(Polynomial(*Factor, Weight)) ||
        (rangeOf(*Factor).Lo < 0 && !eliminate(Polynomial(*Factor), Fuel)))
      continue;
    if (eliminate(Rest * Scale + (Scale - 1) -
                      Known * Polynomial(*Factor, Weight),
                  Fuel))
      return true;
  }
  const Wide Least = rangeOf(Polynomial(Lead, Coefficient)).Lo;
  return Least > -Endless &&
         eliminate(P - Polynomial(Lead, Coefficient) + Least, Fuel);
}

bool Inequalities::plainlyShows(const Polynomial &P) {
  unsigned Fuel = 60;
  return eliminate(P, Fuel);
}

bool Inequalities::excludes(const z3::expr &Also) {
  if (Also.is_false())
    return true;
  addLemmas();
  Z3.Solver.push();
  assume(Also);
  const z3::check_result Result = Z3.Solver.check();
  Z3.Solver.pop();
  constexpr uint64_t PerQuery = 3000, PerRow = 150, PerFailure = 200000;
  Steps += PerQuery + PerRow * (Facts.size() + Lemmas) +
           (Result == z3::unknown ? PerFailure : 0);
  return Result == z3::unsat;
}

bool Inequalities::isContradictory() { return excludes(truth(true)); }

} // namespace cudalint
