//===- Linearization.cpp - Polynomial inequalities for a linear solver ----===//

#include "Symbolic/Linearization.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint {

Linearization::Linearization(const Inequalities &Known, Z3Session &Z3,
                             uint64_t &Steps)
    : Known(Known), Z3(Z3), Steps(Steps) {
  Z3.Solver.push();
}

Linearization::~Linearization() { Z3.Solver.pop(); }

z3::expr Linearization::variableFor(const Monomial &Product) {
  if (const auto Entry = Variables.find(Product); Entry != Variables.end())
    return Entry->second;
  const z3::expr Made = Z3.Context.constant(
      Z3.Context.int_symbol(Variables.size()), Z3.Context.int_sort());
  const Interval Range = Known.rangeOf(Product);
  if (Range.Lo > -Inequalities::Endless)
    Z3.Solver.add(Made >= Z3.number(Range.Lo));
  if (Range.Hi < Inequalities::Endless)
    Z3.Solver.add(Made <= Z3.number(Range.Hi));
  if (Product.size() > 1)
    Products.push_back(Product);
  return Variables.emplace(Product, Made).first->second;
}

z3::expr Linearization::linear(const Polynomial &P) {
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

/// Each inequality also serves for lemmas, where it holds.
z3::expr Linearization::translate(const Formula &F, bool IsAssumed) {
  if (const auto Entry = Translated.find(F); Entry != Translated.end())
    return Entry->second;
  z3::expr Made = Z3.Context.bool_val(F.isTrue());
  if (F.is(Formula::Sort::AtLeastZero)) {
    Made = linear(F.polynomial()) >= 0;
    if (Stated.insert(F.polynomial()).second)
      Facts.push_back(
          {F.polynomial(), IsAssumed ? Z3.Context.bool_val(true) : Made});
    Degree = std::max(Degree, F.polynomial().degree());
  } else if (!F.parts().empty()) {
    const bool Both = F.is(Formula::Sort::All);
    const z3::expr First = translate(F.parts().front(), IsAssumed && Both),
                   Second = translate(F.parts().back(), IsAssumed && Both);
    Made = Both ? First && Second : First || Second;
  }
  return Translated.emplace(F, Made).first->second;
}

void Linearization::addLemma(Fact &Source, const Monomial &Factor) {
  constexpr unsigned MaxLemmas = 400;
  if (Factor.empty() || Lemmas == MaxLemmas ||
      Factor.size() + Source.AtLeastZero.degree() > Degree ||
      !Source.AtLeastZero.canMultiply(Polynomial(Factor)) ||
      !Source.Factors.insert(Factor).second)
    return;
  z3::expr When = Source.When;
  Polynomial Excess(Factor);
  for (const Variable Each : Factor)
    if (Known.rangeOf(Monomial{Each}).Lo < 0)
      When = When && variableFor({Each}) >= 0;
  // With the least value of the factor, `w, h >= 1` gives `w*h >= w + h - 1`.
  if (const Wide Least = Known.rangeOf(Factor).Lo;
      Least > 0 && Source.AtLeastZero.canMultiply(Least))
    Excess += -Least;
  Z3.Solver.add(z3::implies(When, linear(Source.AtLeastZero * Excess) >= 0));
  ++Lemmas;
}

/// Multiplies each fact by whatever turns one of its monomials into one in use.
void Linearization::addLemmas() {
  constexpr unsigned Rounds = 3;
  for (unsigned Round = 0; Round < Rounds; ++Round) {
    const size_t InUse = Products.size();
    // The latest facts are nearest to the question.
    for (Fact &Source : llvm::reverse(Facts))
      for (; Source.Seen < InUse; ++Source.Seen)
        for (const auto &[Own, Coefficient] : Source.AtLeastZero.summands())
          if (!Own.empty())
            if (const std::optional<Monomial> Factor =
                    quotient(Products[Source.Seen], Own))
              addLemma(Source, *Factor);
  }
}

bool Linearization::excludes(const Formula &Also) {
  for (; Taken < Known.assumed().size(); ++Taken)
    Z3.Solver.add(translate(Known.assumed()[Taken], /*IsAssumed=*/true));
  const z3::expr Asked = translate(Also, /*IsAssumed=*/false);
  addLemmas();
  Z3.Solver.push();
  Z3.Solver.add(Asked);
  const z3::check_result Result = Z3.Solver.check();
  Z3.Solver.pop();
  constexpr uint64_t PerQuery = 3000, PerRow = 150, PerFailure = 200000;
  Steps += PerQuery + PerRow * (Facts.size() + Lemmas) +
           (Result == z3::unknown ? PerFailure : 0);
  return Result == z3::unsat;
}

} // namespace cudalint
