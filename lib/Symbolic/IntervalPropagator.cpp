//===- IntervalPropagator.cpp - Narrows the ranges that conditions allow --===//

#include "Symbolic/IntervalPropagator.h"
#include "llvm/ADT/STLExtras.h"

namespace cudalint {

IntervalPropagator::IntervalPropagator(llvm::ArrayRef<Term> Conditions,
                                       const Valuation &FixedInputs)
    : FixedInputs(FixedInputs) {
  for (Term Condition : Conditions) {
    const unsigned I = add(Condition);
    Start[I] = Start[I].meet({1, 1});
  }
}

unsigned IntervalPropagator::add(Term T) {
  if (auto Known = Index.find(T); Known != Index.end())
    return Known->second;
  const Interval Range = FixedInputs.range(T);
  Vertex V{T, {}, 0};
  if (!Range.isPoint() && !T->is(Op::Opaque)) {
    if (T->is(Op::Select))
      if (const std::optional<Wide> Taken = FixedInputs.value(T->Ops[0])) {
        const unsigned Arm = add(T->Ops[*Taken ? 1 : 2]);
        return Index[T] = Arm;
      }
    for (Term Operand : T->operands())
      V.Ops[V.Arity++] = add(Operand);
  }
  Vertices.push_back(V);
  Start.push_back(Range);
  return Index[T] = Vertices.size() - 1;
}

std::array<Interval, 3> IntervalPropagator::operandRanges(const Vertex &V,
                                                          const Ranges &R) {
  return {R[V.Ops[0]], R[V.Ops[1]], R[V.Ops[2]]};
}

namespace {

using Operands = std::array<Interval, 3>;

void narrowFactor(Interval &Factor, Interval Other, Interval Product) {
  if (Other.Lo > 0)
    Factor = Factor.meet({std::min(divideUp(Product.Lo, Other.Lo),
                                   divideUp(Product.Lo, Other.Hi)),
                          std::max(divideDown(Product.Hi, Other.Lo),
                                   divideDown(Product.Hi, Other.Hi))});
  else if (Other.Lo == 0 && Other.Hi > 0 && Product.Lo > 0)
    narrowFactor(Factor, {1, Other.Hi}, Product);
}

void narrowQuotient(Interval &A, Interval &B, Interval Quotient) {
  if (A.Lo < 0 || B.Lo <= 0 || bitsOf(Quotient.Hi) + bitsOf(B.Hi) > 100)
    return;
  A = A.meet({Quotient.Lo * B.Lo, (Quotient.Hi + 1) * B.Hi - 1});
  if (A.isEmpty())
    return;
  B = B.meet({A.Lo / (Quotient.Hi + 1) + 1,
              Quotient.Lo > 0 ? A.Hi / Quotient.Lo : B.Hi});
}

/// Moves the ends of A to the nearest values that leave Remainder.
void narrowToResidue(Interval &A, Wide Divisor, Wide Remainder) {
  A = {divideUp(A.Lo - Remainder, Divisor) * Divisor + Remainder,
       divideDown(A.Hi - Remainder, Divisor) * Divisor + Remainder};
}

void excludePoint(Interval &A, Interval Point) {
  if (!Point.isPoint())
    return;
  A.Lo += A.Lo == Point.Lo;
  A.Hi -= A.Hi == Point.Lo;
}

void narrowComparison(Op Kind, bool Holds, Interval &A, Interval &B) {
  if (Kind == Op::Equal && Holds) {
    A = B = A.meet(B);
  } else if (Kind == Op::Equal) {
    excludePoint(A, B);
    excludePoint(B, A);
  } else if (Holds) {
    A.Hi = std::min(A.Hi, B.Hi - 1);
    B.Lo = std::max(B.Lo, A.Lo + 1);
  } else {
    A.Lo = std::max(A.Lo, B.Lo);
    B.Hi = std::min(B.Hi, A.Hi);
  }
}

void narrowMinimum(Interval &A, Interval &B, Interval R) {
  A.Lo = std::max(A.Lo, R.Lo);
  B.Lo = std::max(B.Lo, R.Lo);
  if (B.Lo > R.Hi)
    A.Hi = std::min(A.Hi, R.Hi);
  if (A.Lo > R.Hi)
    B.Hi = std::min(B.Hi, R.Hi);
}

Interval mirrored(Interval A) { return {-A.Hi, -A.Lo}; }

void narrowSelect(Operands &O, Interval R) {
  if (O[1].meet(R).isEmpty())
    O[0] = O[0].meet({0, 0});
  if (O[2].meet(R).isEmpty())
    O[0] = O[0].meet({1, 1});
  if (O[0].isPoint()) {
    Interval &Taken = O[O[0].Lo ? 1 : 2];
    Taken = Taken.meet(R);
  }
}

/// Narrows the operands O of N to those that can give a result in R.
void narrowOperands(const Node &N, Operands &O, Interval R) {
  if (N.is(Op::Select))
    return narrowSelect(O, R);
  if (N.Ty.Float || N.Ops[0]->Ty.Float ||
      !unwrappedRange(N, O).within(Interval::of(N.Ty)))
    return;
  Interval &A = O[0], &B = O[1];
  switch (N.Kind) {
  case Op::Label:
  case Op::Cast:
    A = A.meet(R);
    break;
  case Op::Add:
    A = A.meet({R.Lo - B.Hi, R.Hi - B.Lo});
    B = B.meet({R.Lo - A.Hi, R.Hi - A.Lo});
    break;
  case Op::Sub:
    A = A.meet({R.Lo + B.Lo, R.Hi + B.Hi});
    B = B.meet({A.Lo - R.Hi, A.Hi - R.Lo});
    break;
  case Op::Mul:
    narrowFactor(A, B, R);
    if (!A.isEmpty())
      narrowFactor(B, A, R);
    break;
  case Op::Div:
    narrowQuotient(A, B, R);
    break;
  case Op::Shl:
    if (B.isPoint())
      narrowFactor(A, Interval::point(Wide(1) << int(B.Lo)), R);
    break;
  case Op::Shr:
    if (B.isPoint() && R.Lo >= 0)
      A = A.meet({R.Lo << int(B.Lo), ((R.Hi + 1) << int(B.Lo)) - 1});
    break;
  case Op::Rem:
    if (R.isPoint() && B.isPoint() && B.Lo > 0)
      narrowToResidue(A, B.Lo, R.Lo);
    break;
  case Op::BitAnd:
    if (R.isPoint() && B.isPoint() && B.Lo > 0 && !(B.Lo & (B.Lo + 1)))
      narrowToResidue(A, B.Lo + 1, R.Lo);
    break;
  case Op::And:
  case Op::Min:
    narrowMinimum(A, B, R);
    break;
  case Op::Or:
  case Op::Max:
    O = {mirrored(A), mirrored(B)};
    narrowMinimum(A, B, mirrored(R));
    O = {mirrored(A), mirrored(B)};
    break;
  case Op::Not:
    A = A.meet({1 - R.Hi, 1 - R.Lo});
    break;
  case Op::Equal:
  case Op::Less:
    if (R.isPoint())
      narrowComparison(N.Kind, R.Lo, A, B);
    break;
  default:
    break;
  }
}

} // namespace

/// A sweep looks only at what the two before it have changed.
constexpr uint8_t BeforeFirstSweep = 2;

uint8_t IntervalPropagator::lastChangeBelow(const Vertex &V) const {
  return std::max({ChangedIn[V.Ops[0]], ChangedIn[V.Ops[V.Arity / 2]],
                   ChangedIn[V.Ops[V.Arity - 1]]});
}

bool IntervalPropagator::flowForward(Ranges &R, uint8_t Sweep) const {
  for (unsigned I = 0, End = Vertices.size(); I < End; ++I) {
    const Vertex &V = Vertices[I];
    if (!V.Arity || lastChangeBelow(V) < Sweep - 1)
      continue;
    Implied[I] = rangeOf(*V.Value, operandRanges(V, R));
    HasImplied[I] = true;
    if (R[I].within(Implied[I]))
      continue;
    R[I] = R[I].meet(Implied[I]);
    ChangedIn[I] = Sweep;
    if (R[I].isEmpty())
      return false;
  }
  return true;
}

bool IntervalPropagator::flowBack(Ranges &R, uint8_t Sweep, bool &Moved) const {
  for (unsigned I = Vertices.size(); I-- > 0;) {
    const Vertex &V = Vertices[I];
    if (!V.Arity || std::max(ChangedIn[I], lastChangeBelow(V)) < Sweep - 2)
      continue;
    // Only a vertex that is narrower than its operands imply can narrow them.
    if (HasImplied[I] && R[I] == Implied[I])
      continue;
    Operands O = operandRanges(V, R);
    narrowOperands(*V.Value, O, R[I]);
    for (unsigned J = 0; J < V.Arity; ++J) {
      Interval &Operand = R[V.Ops[J]];
      if (Operand.within(O[J]))
        continue;
      Operand = Operand.meet(O[J]);
      ChangedIn[V.Ops[J]] = Sweep;
      Moved = true;
      if (Operand.isEmpty())
        return false;
    }
  }
  return true;
}

bool IntervalPropagator::propagate(Ranges &R) const {
  constexpr unsigned MaxRounds = 6;
  HasImplied.assign(Vertices.size(), false);
  Implied.resize(Vertices.size());
  uint8_t Sweep = BeforeFirstSweep;
  for (unsigned Round = 0; flowForward(R, ++Sweep); ++Round) {
    bool Moved = false;
    if (Round < MaxRounds && !flowBack(R, ++Sweep, Moved))
      return false;
    if (!Moved)
      return true;
  }
  return false;
}

bool IntervalPropagator::narrow(Ranges &R) const {
  ChangedIn.assign(Vertices.size(), BeforeFirstSweep);
  return llvm::none_of(R, [](Interval Range) { return Range.isEmpty(); }) &&
         propagate(R);
}

bool IntervalPropagator::narrowAgain(Ranges &R,
                                     llvm::ArrayRef<unsigned> Changed) const {
  ChangedIn.assign(Vertices.size(), 0);
  for (unsigned I : Changed) {
    if (R[I].isEmpty())
      return false;
    ChangedIn[I] = BeforeFirstSweep;
  }
  return propagate(R);
}

} // namespace cudalint
