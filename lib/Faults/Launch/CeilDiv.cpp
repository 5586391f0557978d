//===- CeilDiv.cpp - How a grid is computed from a size -------------------===//

#include "Faults/Launch/CeilDiv.h"
#include "Cuda/Architectures.h"
#include "Faults/Core/Inputs.h"

namespace cudalint {

/// T's formula, under conversions of any kind.
static Term bare(Term T) {
  T = T->formula();
  while (T->is(Op::Cast) || T->is(Op::Label))
    T = T->Ops[0]->formula();
  return T;
}

/// Whether Divisor is one of the terms of the sum Dividend.
static bool isAddedTo(Term Dividend, Term Divisor, unsigned Fuel = 3) {
  Term Sum = bare(Dividend);
  if (Sum == bare(Divisor))
    return true;
  return Fuel && (Sum->is(Op::Add) || Sum->is(Op::Sub)) &&
         (isAddedTo(Sum->Ops[0], Divisor, Fuel - 1) ||
          (Sum->is(Op::Add) && isAddedTo(Sum->Ops[1], Divisor, Fuel - 1)));
}

/// Reads a dividend such as `n + d - 1` as the size n, rounded up.
static Quotient splitDividend(TermPool &Terms, Term Dividend, Term Divisor,
                              const Valuation &V) {
  const Wide D = V.value(Divisor).value_or(0);
  Term Whole = Terms.cast(Dividend, I64);
  if (!D && bare(Dividend) != bare(Divisor) && isAddedTo(Dividend, Divisor))
    return {Terms.sub(Whole, Terms.plus(Divisor, -1)), Divisor, true};
  // The padding of `(n + 2) + 255` has been added to the size's own constant.
  if (Term Sum = bare(Dividend);
      D > 1 && Sum->is(Op::Add) && Sum->Ops[1]->isConstant() &&
      Sum->Ops[1]->value() > D && Sum->Ops[1]->value() % D)
    return {Terms.plus(Whole, 1 - D), Divisor, true};
  Wide Added = 0;
  Term Rest = bare(Dividend);
  for (unsigned Depth = 0;
       Depth < 3 && (Rest->is(Op::Add) || Rest->is(Op::Sub)); ++Depth) {
    auto IsPadding = [&](Term T) {
      const std::optional<Wide> Value = V.value(T);
      return Value && !T->Ty.Float &&
             (*Value == D || (T->isConstant() && *Value >= -D && *Value <= D));
    };
    if (IsPadding(Rest->Ops[1])) {
      Added += *V.value(Rest->Ops[1]) * (Rest->is(Op::Add) ? 1 : -1);
      Rest = bare(Rest->Ops[0]);
    } else if (Rest->is(Op::Add) && IsPadding(Rest->Ops[0])) {
      Added += *V.value(Rest->Ops[0]);
      Rest = bare(Rest->Ops[1]);
    } else {
      break;
    }
    if (D > 1 && Added == D - 1)
      break;
  }
  if (D > 1 && 2 * Added >= D)
    return {Terms.sub(Whole, Terms.plus(Divisor, Added == D ? 0 : -1)), Divisor,
            true};
  // Padding for a smaller block does not round up, but is no part of the size.
  const bool Pads = Added + 1 >= WarpSize && D % (Added + 1) == 0;
  return {Pads ? Terms.plus(Whole, -Added) : Whole, Divisor, false};
}

static std::optional<Quotient>
readQuotient(TermPool &Terms, Term Extent, const Valuation &V, unsigned &Fuel) {
  if (Fuel == 0)
    return std::nullopt;
  --Fuel;
  Term T = bare(Extent);
  if (T->is(Op::Select) || T->is(Op::Min) || T->is(Op::Max)) {
    // `n % d ? n / d + 1 : n / d` rounds up whichever arm is taken.
    if (T->is(Op::Select))
      for (unsigned Arm : {1, 2})
        if (Term Sum = bare(T->Ops[Arm]);
            Sum->is(Op::Add) && bare(Sum->Ops[0]) == bare(T->Ops[3 - Arm]))
          return readQuotient(Terms, Sum, V, Fuel);
    Term Taken = takenOperand(T, V);
    return Taken ? readQuotient(Terms, Taken, V, Fuel) : std::nullopt;
  }
  if (T->is(Op::Ceil) || T->is(Op::Floor)) {
    std::optional<Quotient> Q = readQuotient(Terms, T->Ops[0], V, Fuel);
    if (Q && T->is(Op::Ceil) && bare(T->Ops[0])->Ty.Float)
      Q->RoundsUp = true;
    return Q;
  }
  if (T->is(Op::Add)) {
    for (unsigned Side : {0, 1}) {
      Term Extra = T->Ops[1 - Side];
      std::optional<Quotient> Q = readQuotient(Terms, T->Ops[Side], V, Fuel);
      if (!Q || Q->RoundsUp || !V.range(Terms.cast(Extra, I64)).within({0, 1}))
        continue;
      // In `(n - 1) / d + 1` the size is one more than the dividend.
      Term Dividend = bare(Q->Size);
      if (Dividend->is(Op::Sub) && Dividend->Ops[1]->isConstant(1))
        Q->Size = Terms.cast(Dividend->Ops[0], I64);
      Q->RoundsUp = true;
      return Q;
    }
    return std::nullopt;
  }
  if (T->is(Op::Shr) && T->Ops[1]->isConstant() &&
      Interval{0, 30}.contains(T->Ops[1]->value()))
    return splitDividend(Terms, T->Ops[0],
                         Terms.constant(Wide(1) << int(T->Ops[1]->value())), V);
  if (!T->is(Op::Div))
    return std::nullopt;
  auto Integer = [&](Term Operand) {
    Term Inner = bare(Operand);
    return Terms.cast(
        Inner->Ty.Float || !Operand->Ty.Float || Operand->isConstant() ? Operand
                                                                       : Inner,
        I64);
  };
  return splitDividend(Terms, Integer(T->Ops[0]), Integer(T->Ops[1]), V);
}

std::optional<Quotient> asQuotient(TermPool &Terms, Term Extent,
                                   const Valuation &V) {
  // A sum can share its terms, and so have exponentially many.
  unsigned Fuel = 64;
  return readQuotient(Terms, Extent, V, Fuel);
}

std::optional<Quotient> asRoundedUp(TermPool &Terms, Term Extent,
                                    const Valuation &V) {
  const std::optional<Quotient> Q = asQuotient(Terms, Extent, V);
  return Q && Q->RoundsUp ? Q : std::nullopt;
}

} // namespace cudalint
