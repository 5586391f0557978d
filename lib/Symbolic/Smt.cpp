//===- Smt.cpp - Asks Z3 what the ranges leave open -----------------------===//

#include "Symbolic/Smt.h"
#include "Symbolic/Z3Session.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/bit.h"

namespace cudalint {

namespace {

/// An operator is made linear by trying each value of a narrow operand.
bool isNarrow(Interval Range) {
  constexpr Wide MaxCases = 32;
  return Range.Hi - Range.Lo < MaxCases;
}

bool commutes(Op Kind) {
  return llvm::is_contained({Op::Mul, Op::BitAnd, Op::BitOr, Op::BitXor}, Kind);
}

bool isEncodable(const IntervalPropagator::Vertex &V,
                 const IntervalPropagator::Ranges &R) {
  const Node &N = *V.Value;
  if (N.Ty.Float || N.Ops[0]->Ty.Float)
    return false;
  if (commutes(N.Kind))
    return isNarrow(R[V.Ops[0]]) || isNarrow(R[V.Ops[1]]);
  return !llvm::is_contained({Op::Div, Op::Rem, Op::Shl, Op::Shr}, N.Kind) ||
         isNarrow(R[V.Ops[1]]);
}

class Encoder {
public:
  Encoder(Z3Session &Session, const IntervalPropagator &Net,
          const IntervalPropagator::Ranges &R)
      : Session(Session), Solver(Session.Solver), Z(Solver.ctx()), R(R) {
    for (auto [I, V] : llvm::enumerate(Net.vertices()))
      Values.push_back(encode(V, I));
  }

  const z3::expr &operator[](unsigned I) const { return Values[I]; }

private:
  using MaybeExpr = std::optional<z3::expr>;

  z3::expr number(Wide V) { return Session.number(V); }

  z3::expr asInteger(const z3::expr &E) {
    return E.is_bool() ? z3::ite(E, number(1), number(0)) : E;
  }

  z3::expr encode(const IntervalPropagator::Vertex &V, unsigned I) {
    const bool IsBool = V.Value->Ty.isBool();
    const Interval Range = R[I];
    auto Literal = [&] {
      return IsBool ? Z.bool_val(Range.Lo != 0) : number(Range.Lo);
    };
    MaybeExpr Value;
    Interval Implied = Interval::of(V.Value->Ty);
    if (V.Arity) {
      Implied = rangeOf(*V.Value, IntervalPropagator::operandRanges(V, R));
      if (!Implied.isPoint())
        Value = apply(V);
    }
    if (Range.isPoint()) {
      if (Value)
        Solver.add(*Value == Literal());
      return Literal();
    }
    const bool Free = !Value;
    if (Free)
      Value =
          Z.constant(Z.int_symbol(I), IsBool ? Z.bool_sort() : Z.int_sort());
    if (!IsBool && (Free || Range.Lo > Implied.Lo))
      Solver.add(*Value >= number(Range.Lo));
    if (!IsBool && (Free || Range.Hi < Implied.Hi))
      Solver.add(*Value <= number(Range.Hi));
    return *Value;
  }

  MaybeExpr apply(const IntervalPropagator::Vertex &V) {
    const Node &N = *V.Value;
    if (!isEncodable(V, R))
      return std::nullopt;
    const z3::expr &A = Values[V.Ops[0]], &B = Values[V.Ops[1]];
    switch (N.Kind) {
    case Op::Select:
      return z3::ite(A, B, Values[V.Ops[2]]);
    case Op::Not:
      return !A;
    case Op::And:
      return A && B;
    case Op::Or:
      return A || B;
    case Op::Equal:
      return A == B;
    case Op::Less:
      return asInteger(A) < asInteger(B);
    case Op::Label:
      return A;
    default:
      break;
    }
    if (N.Ty.isBool())
      return std::nullopt;
    const MaybeExpr Raw = unwrapped(V);
    return Raw ? MaybeExpr(wrapped(*Raw, V)) : std::nullopt;
  }

  z3::expr wrapped(const z3::expr &Raw, const IntervalPropagator::Vertex &V) {
    const Interval Whole = Interval::of(V.Value->Ty);
    const Interval Range =
        unwrappedRange(*V.Value, IntervalPropagator::operandRanges(V, R));
    if (Range.within(Whole))
      return Raw;
    const Wide Period = Whole.Hi - Whole.Lo + 1;
    if (Range.within({Whole.Lo - Period, Whole.Hi}))
      return z3::ite(Raw < number(Whole.Lo), Raw + number(Period), Raw);
    if (Range.within({Whole.Lo, Whole.Hi + Period}))
      return z3::ite(Raw > number(Whole.Hi), Raw - number(Period), Raw);
    return z3::mod(Raw - number(Whole.Lo), number(Period)) + number(Whole.Lo);
  }

  MaybeExpr unwrapped(const IntervalPropagator::Vertex &V) {
    const Node &N = *V.Value;
    z3::expr A = asInteger(Values[V.Ops[0]]);
    if (N.is(Op::Cast))
      return A;
    if (N.is(Op::Address))
      return A + number(addressOf(N.Payload));
    const z3::expr B = asInteger(Values[V.Ops[1]]);
    switch (N.Kind) {
    case Op::Add:
      return A + B;
    case Op::Sub:
      return A - B;
    case Op::Min:
      return z3::ite(A < B, A, B);
    case Op::Max:
      return z3::ite(A < B, B, A);
    default:
      break;
    }
    const Interval RangeA = R[V.Ops[0]], RangeB = R[V.Ops[1]];
    if (commutes(N.Kind) && RangeA.Hi - RangeA.Lo < RangeB.Hi - RangeB.Lo)
      return byCases(N, B, RangeB, A, RangeA);
    return byCases(N, A, RangeA, B, RangeB);
  }

  MaybeExpr byCases(const Node &N, const z3::expr &A, Interval RangeA,
                    const z3::expr &B, Interval RangeB) {
    MaybeExpr Result = withConstant(N, A, RangeA, RangeB.Lo);
    for (Wide Case = RangeB.Lo + 1; Result && Case <= RangeB.Hi; ++Case) {
      const MaybeExpr Arm = withConstant(N, A, RangeA, Case);
      Result = Arm ? MaybeExpr(z3::ite(B == number(Case), *Arm, *Result))
                   : std::nullopt;
    }
    return Result;
  }

  MaybeExpr withConstant(const Node &N, const z3::expr &A, Interval RangeA,
                         Wide C) {
    if (N.is(Op::Mul))
      return A * number(C);
    if (N.is(Op::Shl) || N.is(Op::Shr)) {
      if (C < 0 || C >= N.Ty.Bits)
        return std::nullopt;
      const z3::expr Power = number(Wide(1) << int(C));
      return N.is(Op::Shl) ? A * Power : A / Power;
    }
    if (N.is(Op::Div) || N.is(Op::Rem)) {
      if (C <= 0)
        return std::nullopt;
      z3::expr Quotient = A / number(C);
      if (RangeA.Lo < 0)
        Quotient = z3::ite(A >= 0, Quotient, -((-A) / number(C)));
      return N.is(Op::Div) ? Quotient : A - Quotient * number(C);
    }
    // The bits outside a negative mask make a positive one.
    z3::expr Common = C < 0 ? A - masked(A, ~C) : masked(A, C);
    if (N.is(Op::BitAnd))
      return Common;
    return A + number(C) - Common * (N.is(Op::BitXor) ? 2 : 1);
  }

  z3::expr masked(const z3::expr &A, uint64_t Mask) {
    z3::expr Sum = number(0);
    while (Mask) {
      const int Low = llvm::countr_zero(Mask);
      const int High = Low + llvm::countr_one(Mask >> Low);
      Sum = Sum + z3::mod(A, number(Wide(1) << High));
      if (Low)
        Sum = Sum - z3::mod(A, number(Wide(1) << Low));
      Mask = High == 64 ? 0 : Mask >> High << High;
    }
    return Sum;
  }

  Z3Session &Session;
  z3::solver &Solver;
  z3::context &Z;
  const IntervalPropagator::Ranges &R;
  std::vector<z3::expr> Values;
};

Wide valueIn(const z3::model &Model, const z3::expr &E) {
  const z3::expr Value = Model.eval(E, /*model_completion=*/true);
  if (Value.is_bool())
    return Value.is_true();
  int64_t Signed = 0;
  uint64_t Unsigned = 0;
  if (Value.is_numeral_i64(Signed))
    return Signed;
  Value.is_numeral_u64(Unsigned);
  return Unsigned;
}

} // namespace

Smt::Smt() = default;
Smt::~Smt() = default;

Z3Session &Smt::session() {
  if (!Z3)
    Z3 = std::make_unique<Z3Session>();
  return *Z3;
}

bool Smt::isExact(const IntervalPropagator &Net,
                  const IntervalPropagator::Ranges &R) {
  return llvm::all_of(Net.vertices(), [&](const IntervalPropagator::Vertex &V) {
    return !V.Arity || isEncodable(V, R) ||
           rangeOf(*V.Value, IntervalPropagator::operandRanges(V, R)).isPoint();
  });
}

Verdict Smt::solve(const IntervalPropagator &Net,
                   const IntervalPropagator::Ranges &R, Valuation &Model) {
  z3::solver &Solver = session().Solver;
  Solver.push();
  const Encoder Encoded(*Z3, Net, R);
  const z3::check_result Result = Solver.check();
  if (Result == z3::sat) {
    const z3::model Found = Solver.get_model();
    for (auto [I, V] : llvm::enumerate(Net.vertices()))
      if (V.Value->is(Op::Symbol))
        Model.set(V.Value, valueIn(Found, Encoded[I]));
  }
  Solver.pop();
  if (Result == z3::unknown)
    return Verdict::Unknown;
  return Result == z3::sat ? Verdict::Witness : Verdict::Impossible;
}

} // namespace cudalint
