//===- Iterations.cpp - Arithmetic on a loop's iterations -----------------===//

#include "Execution/Iterations.h"
#include "Symbolic/Path.h"
#include "Symbolic/Polynomial.h"
#include "Symbolic/Valuation.h"

namespace cudalint {

/// T as a sum of products of other terms, as if nothing wrapped.
static Polynomial expand(Term T, unsigned &Fuel) {
  T = withoutCasts(T);
  if (T->isConstant())
    return int32_t(T->value());
  Polynomial Whole(Monomial{T->Id});
  if (Fuel == 0)
    return Whole;
  --Fuel;
  if (T->is(Op::Address))
    return expand(T->Ops[0], Fuel) +
           Polynomial(Monomial{Variable(~uint32_t(T->Payload))});
  if (!llvm::is_contained({Op::Add, Op::Sub, Op::Mul}, T->Kind))
    return Whole;
  const Polynomial A = expand(T->Ops[0], Fuel), B = expand(T->Ops[1], Fuel);
  if (T->is(Op::Mul))
    return A.canMultiply(B) ? A * B : Whole;
  return T->is(Op::Add) ? A + B : A - B;
}

bool Induction::movesTo(Term Value) const {
  unsigned Fuel = 400;
  const Polynomial Gap =
      expand(Value, Fuel) - expand(InIteration, Fuel) - expand(Stride, Fuel);
  return llvm::all_of(
      llvm::make_second_range(Gap.summands()), [&](Wide Factor) {
        return Factor % (Wide(1) << std::min<int>(Start->Ty.Bits, 32)) == 0;
      });
}

static bool isMonotone(Term T, Term K) {
  bool Monotone = true;
  walk(T, mark::Iteration, [&](Term Part) {
    auto Varies = [&](unsigned Operand) {
      return contains(Part->Ops[Operand], K);
    };
    if (Part->is(Op::Div) || Part->is(Op::Shr) || Part->is(Op::Shl))
      Monotone &=
          !Varies(1) || (!Varies(0) && Part->Ty == I64 &&
                         (!Part->is(Op::Div) || Part->Ops[1]->is(Op::Shl)));
    else if (Part->is(Op::Select))
      Monotone &= !Varies(0);
    else if (!llvm::is_contained({Op::Symbol, Op::Cast, Op::Add, Op::Sub,
                                  Op::Mul, Op::Min, Op::Max, Op::Address},
                                 Part->Kind))
      Monotone &= !contains(Part, K);
    return Monotone;
  });
  return Monotone;
}

/// The condition that T's narrow arithmetic on K does not wrap, which would
/// end its being monotone.
static Term staysInItsType(TermPool &Terms, Term T, Term K) {
  Term Fits = Terms.boolean(true);
  walk(T, mark::Iteration, [&](Term Part) {
    // To take from an unsigned value is to add a large constant, which wraps.
    const bool Grows =
        Part->is(Op::Mul) || (Part->is(Op::Add) && !Part->Ops[1]->isConstant());
    if ((Part->Ty == I32 ? Grows || Part->is(Op::Add) || Part->is(Op::Sub)
                         : Part->Ty == U32 && Grows) &&
        contains(Part, K))
      Fits = Terms.both(
          Fits,
          Terms.between(Terms.binary(Part->Kind, Terms.cast(Part->Ops[0], I64),
                                     Part->Ops[1]),
                        Part->Ty.min(), Part->Ty.max()));
    return true;
  });
  return Fits;
}

/// For a monotone condition it is enough to ask the first and the last of the
/// earlier iterations.
Term isReached(TermPool &Terms, Term K, llvm::ArrayRef<Term> GoesOn) {
  TermPool::Replacements First{{K, Terms.constant(0)}},
      Last{{K, Terms.plus(K, -1)}};
  auto In = [&](TermPool::Replacements &Iteration, Term T) {
    return Terms.substitute(T, Iteration, mark::Iteration);
  };
  llvm::SmallVector<Term> Parts;
  for (Term Condition : conjunctsOf(Terms, GoesOn)) {
    Term Atom = Condition->is(Op::Not) ? Condition->Ops[0] : Condition;
    if (!contains(Condition, K)) {
      // A choice made in this iteration says nothing of the earlier ones.
      const bool IsChosen =
          llvm::any_of(symbolsOf(Condition, mark::Choice),
                       [&](Term Choice) { return Choice->Id > K->Id; });
      Parts.push_back(IsChosen ? Terms.lost(Bool) : Condition);
      continue;
    }
    const bool Excludes = Atom->is(Op::Equal) && Atom != Condition;
    if (!(Atom->is(Op::Less) || Excludes) ||
        !llvm::all_of(Atom->operands(),
                      [&](Term T) { return isMonotone(T, K); })) {
      Parts.push_back(Terms.lost(Bool));
      continue;
    }
    Parts.append({In(First, Condition), In(Last, Condition),
                  In(Last, staysInItsType(Terms, Atom, K))});
    if (Excludes) {
      Term Below = Terms.less(Atom->Ops[0], Atom->Ops[1]);
      Parts.push_back(Terms.equal(In(First, Below), In(Last, Below)));
    }
  }
  return Terms.either(Terms.is(K, 0), Terms.all(Parts));
}

Term iterationsUnder(TermPool &Terms, Term K, Term Test, const Induction &Own,
                     bool MayEndSooner) {
  const bool IsStrict = Test->is(Op::Less);
  Term Order = Test->is(Op::Not) ? Test->Ops[0] : Test;
  if (!Order->is(Op::Less) || Order->Ops[0]->Ty.Float ||
      Order->Ops[0]->Ty.Bits < Own.Start->Ty.Bits)
    return nullptr;
  for (const unsigned Side : {0, 1}) {
    Term Limit = Order->Ops[1 - Side];
    const bool Rises = IsStrict == (Side == 0);
    Term Stride = Rises ? Own.Stride : Terms.times(Own.Stride, -1);
    bool IsFixed = true;
    walk(Limit, mark::AnySymbol | mark::PartlyOpaque, [&](Term T) {
      return IsFixed &=
             !(T->is(Op::Opaque) || T->is(Op::Symbol)) || T->Id < K->Id;
    });
    if (!IsFixed ||
        withoutCasts(Order->Ops[Side]) != withoutCasts(Own.InIteration) ||
        Valuation().range(Stride).Lo < 1)
      continue;
    // A loop up to SIZE_MAX gets no further than one up to a signed limit.
    if (MayEndSooner && Rises && Valuation().range(Limit).Hi > INT64_MAX)
      Limit = Terms.binary(Op::Min, Limit,
                           Terms.constant(INT64_MAX / 2, Limit->Ty));
    Term First = Terms.cast(Terms.cast(Own.Start, Limit->Ty), I64),
         Last = Terms.cast(Limit, I64);
    Term Span = Terms.plus(
        Rises ? Terms.sub(Last, First) : Terms.sub(First, Last), !IsStrict);
    Term Count =
        Terms.binary(Op::Div, Terms.add(Span, Terms.plus(Stride, -1)), Stride);
    return MayEndSooner ? Terms.binary(Op::Min, Count,
                                       Terms.cast(Terms.lost(U32, Count), I64))
                        : Count;
  }
  return nullptr;
}

} // namespace cudalint
