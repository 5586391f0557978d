//===- Inequalities.cpp - Polynomial inequalities, and what follows -------===//

#include "Symbolic/Inequalities.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"
#include <algorithm>

namespace cudalint {

using Sort = Formula::Sort;

Polynomial Inequalities::newVariable(Interval Range, uint32_t Rank) {
  if (Range.isPoint())
    return Range.Lo;
  Polynomial Made(Monomial{Variable(Rank) << IndexBits | Ranges.size()});
  Ranges.push_back(Range);
  // The limits of a type bound no product usefully.
  constexpr Interval Telling{-(Wide(1) << 30), Wide(1) << 30};
  if (Telling.contains(Range.Lo))
    Assumed.emplace_back(Made - Range.Lo);
  if (Telling.contains(Range.Hi))
    Assumed.emplace_back(Range.Hi - Made);
  return Made;
}

static Interval times(Interval A, Interval B) {
  constexpr Wide Endless = Inequalities::Endless;
  if (bitsOf(std::max(-A.Lo, A.Hi)) + bitsOf(std::max(-B.Lo, B.Hi)) >=
      bitsOf(Endless))
    return {A.Lo >= 0 && B.Lo >= 0 ? 0 : -Endless, Endless};
  const auto [Lo, Hi] =
      std::minmax({A.Lo * B.Lo, A.Lo * B.Hi, A.Hi * B.Lo, A.Hi * B.Hi});
  return {Lo, Hi};
}

Interval Inequalities::uncappedRangeOf(const Monomial &Product) const {
  Interval Range = Interval::point(1);
  for (const Variable Factor : Product)
    Range = times(Range, Ranges[Factor % (1U << IndexBits)]);
  return Range;
}

/// A cap on `w*h*d` is one on `w*h` too.
Interval Inequalities::rangeOf(const Monomial &Product) const {
  Interval Range = uncappedRangeOf(Product);
  if (Product.size() > 1 && Range.Lo >= 0)
    for (const auto &[Capped, Most] : Caps)
      if (const Interval Rest = uncappedRangeOf(without(Product, Capped));
          Rest.Lo >= 0)
        Range.Hi =
            std::max(Range.Lo, std::min(Range.Hi, times(Rest, {0, Most}).Hi));
  return Range;
}

Interval Inequalities::rangeOf(const Polynomial &P) const {
  if (const std::optional<Wide> Value = P.constant())
    return Interval::point(std::clamp(*Value, 1 - Endless, Endless - 1));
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

void Inequalities::noteProducts(const Polynomial &P) {
  constexpr uint64_t PerSummand = 8;
  Steps += PerSummand * P.summands().size();
  for (const auto &[Product, Coefficient] : P.summands())
    if (Product.size() > 1 && !llvm::is_contained(Products, Product))
      Products.push_back(Product);
}

Formula Inequalities::atLeastZero(const Polynomial &P) {
  const Interval Range = rangeOf(P);
  if (Range.Lo >= 0 || Range.Hi < 0)
    return Formula(Range.Lo >= 0);
  noteProducts(P);
  return Formula(P);
}

void Inequalities::assume(const Formula &F) {
  Assumed.push_back(F);
  learn(F);
  if (const Polynomial &P = F.polynomial();
      P.degree() > 1 && P.summands().size() == 2 && P.lead().second < 0 &&
      P.summands().count({}) &&
      llvm::all_of(
          P.lead().first,
          [&](Variable Each) { return uncappedRangeOf({Each}).Lo >= 1; }))
    Caps.emplace_back(
        P.lead().first,
        std::max<Wide>(P.summands().at({}) / -P.lead().second, 0));
}

void Inequalities::assumeAtLeastZero(const Polynomial &P) {
  noteProducts(P);
  const bool CanHold = rangeOf(P).Hi >= 0;
  assume(P.constant() || !CanHold ? Formula(CanHold) : Formula(P));
}

void Inequalities::learn(const Formula &F) {
  if (F.is(Sort::AtLeastZero)) {
    const Polynomial &P = F.polynomial();
    // What the range of one variable says is tried anyway.
    if ((P - Polynomial(P.lead().first, P.lead().second)).degree() > 0 ||
        P.degree() > 1 || rangeOf(P).Lo < 0)
      Facts.push_back({F, &P.lead()});
  } else if (F.is(Sort::All)) {
    for (const Formula &Part : F.parts())
      learn(Part);
  } else if (F.isFalse()) {
    IsAbsurd = true;
  } else {
    Facts.push_back({F, nullptr});
  }
}

void Inequalities::inheritBounds(const Polynomial &Made,
                                 const Polynomial &Like) {
  constexpr unsigned Effort = 30, MaxBounds = 5;
  if (Made.constant() || Like.constant())
    return;
  const auto Constant = Like.summands().find({});
  const Polynomial Plain =
      Like - (Constant == Like.summands().end() ? 0 : Constant->second);
  llvm::SmallVector<Polynomial, MaxBounds> Candidates;
  for (const Fact &Known : llvm::reverse(Facts))
    if (Known.Lead && Known.Lead->first == Plain.lead().first &&
        Candidates.size() < MaxBounds)
      if (const Polynomial Moved =
              Known.Says.polynomial() +
              (Made - Plain) * (Known.Lead->second / Plain.lead().second);
          !Moved.summands().count(Known.Lead->first))
        Candidates.push_back(Moved);
  if (Interval &Own = Ranges[Made.leadingVariable() % (1U << IndexBits)];
      Own.Lo < 0 && shows(Made, Effort)) {
    Own.Lo = 0;
    Assumed.emplace_back(Made);
  }
  for (const Polynomial &Each : llvm::reverse(Candidates))
    if (rangeOf(Each).Lo < 0 && shows(Each, Effort))
      assumeAtLeastZero(Each);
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

/// Cancels the lead of P against that of Known, which has the same sign.
bool Inequalities::substitute(const Polynomial &P, const Polynomial &Known) {
  const auto &[Lead, Coefficient] = P.lead();
  const auto &[Its, ItsCoefficient] = Known.lead();
  const Monomial More = without(Its, Lead), Factor = without(Lead, Its);
  if (Its.back() != Lead.back() && !More.empty())
    return false;
  const Wide Sign = Coefficient < 0 ? -1 : 1;
  const Polynomial Scale(More, Sign * ItsCoefficient),
      Weight(Factor, Sign * Coefficient);
  // An integer whose multiple is above -Scale is at least 0.
  return P.canMultiply(Scale) && Known.canMultiply(Weight) &&
         eliminate(Polynomial(More) - 1) && eliminate(Polynomial(Factor)) &&
         eliminate(P * Scale + Scale - 1 - Known * Weight);
}

bool Inequalities::eliminate(const Polynomial &P) {
  const Interval Range = rangeOf(P);
  if (Range.Lo >= 0 || Range.Hi < 0 || Fuel == 0)
    return Range.Lo >= 0;
  --Fuel;
  constexpr uint64_t PerSummand = 20;
  Steps += PerSummand * P.summands().size() + Facts.size();
  const Monomial &Lead = P.lead().first;
  const Wide Coefficient = P.lead().second;
  // A way that the ranges rule out at once does not count as taken.
  const unsigned Before = Fuel;
  auto Try = [&](llvm::function_ref<bool()> Way) {
    const bool IsDetour = Fuel != Before;
    LackedDetours |= IsDetour && !Detours;
    if (IsDetour && !Detours)
      return false;
    const llvm::SaveAndRestore Left(Detours, Detours - IsDetour);
    return Way();
  };
  // The latest assumptions are nearest to the question.
  for (size_t I = Facts.size(); I-- > 0;) {
    Fact &Known = Facts[I];
    if (Known.Lead) {
      if ((Known.Lead->second < 0) == (Coefficient < 0) &&
          llvm::is_contained(Lead, Known.Lead->first.back()) &&
          Try([&] { return substitute(P, Known.Says.polynomial()); }))
        return true;
    } else if (!Known.IsSplit && Known.Says.leadingVariable() == Lead.back()) {
      const llvm::SaveAndRestore Split(Known.IsSplit, true);
      if (Try([&] {
            return inEachCase(Known.Says, [&] { return eliminate(P); });
          }))
        return true;
    }
  }
  const Monomial Last{Lead.back()};
  const Wide Sign = Coefficient < 0 ? -1 : 1,
             End = Sign < 0 ? rangeOf(Last).Hi : rangeOf(Last).Lo;
  if (Lead.size() > 1 && bitsOf(End) <= 64 &&
      Try([&] { return substitute(P, (Polynomial(Last) - End) * Sign); }))
    return true;
  const Wide Least = rangeOf(Polynomial(Lead, Coefficient)).Lo;
  return Least > -Endless && Try([&] {
           return eliminate(P - Polynomial(Lead, Coefficient) + Least);
         });
}

/// Whether Goal is reached in each case of F that can happen.
bool Inequalities::inEachCase(const Formula &F,
                              llvm::function_ref<bool()> Goal) {
  if (Fuel == 0)
    return false;
  --Fuel;
  if (F.is(Sort::Any))
    return llvm::all_of(
        F.parts(), [&](const Formula &Part) { return inEachCase(Part, Goal); });
  if (F.is(Sort::All))
    return F.isTrue() ? Goal() : inEachCase(F.parts().front(), [&] {
      return inEachCase(F.parts().back(), Goal);
    });
  constexpr unsigned Glance = 4;
  const unsigned Kept = Fuel - std::min(Fuel, Glance);
  Fuel -= Kept;
  const bool IsImpossible = refute(F);
  Fuel += Kept;
  if (IsImpossible)
    return true;
  const size_t Before = Facts.size();
  learn(F);
  const bool IsReached = Goal();
  while (Facts.size() > Before)
    Facts.pop_back();
  return IsReached;
}

bool Inequalities::refute(const Formula &F) {
  if (F.is(Sort::AtLeastZero))
    return eliminate(-1 - F.polynomial());
  if (F.is(Sort::Any))
    return llvm::all_of(F.parts(),
                        [&](const Formula &Part) { return refute(Part); });
  return !F.isTrue() && (refute(F.parts().front()) ||
                         inEachCase(F.parts().front(),
                                    [&] { return refute(F.parts().back()); }));
}

/// A wrong turn near the start must not take all the fuel.
bool Inequalities::search(unsigned Effort, llvm::function_ref<bool()> Goal) {
  Fuel = Effort;
  Detours = 0;
  for (LackedDetours = true; Fuel && std::exchange(LackedDetours, false);
       ++Detours)
    if (IsAbsurd || Goal())
      return true;
  return false;
}

bool Inequalities::shows(const Polynomial &P, unsigned Effort) {
  return search(Effort, [&] { return eliminate(P); });
}

bool Inequalities::excludes(const Formula &F, unsigned Effort) {
  return search(Effort, [&] { return refute(F); });
}

} // namespace cudalint
