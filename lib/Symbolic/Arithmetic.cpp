//===- Arithmetic.cpp - C++ arithmetic on values and on intervals ---------===//

#include "Symbolic/Arithmetic.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/bit.h"
#include <cmath>

namespace cudalint {

double toDouble(Wide Bits) { return llvm::bit_cast<double>(uint64_t(Bits)); }

Wide fromDouble(double Value, ScalarType Ty) {
  return llvm::bit_cast<uint64_t>(Ty.Bits == 32 ? double(float(Value)) : Value);
}

Wide wrap(Wide Value, ScalarType Ty) {
  const Wide Low = Value & ((Wide(1) << Ty.Bits) - 1);
  return Low > Ty.max() ? Low - (Wide(1) << Ty.Bits) : Low;
}

Wide divideDown(Wide A, Wide B) {
  // A division of 128 bits is a slow call.
  if (const auto X = int64_t(A), Y = int64_t(B); X == A && Y == B)
    return X / Y - (X % Y < 0);
  return A / B - (A % B < 0);
}

static std::optional<Wide> convert(Wide Value, ScalarType From, ScalarType To) {
  if (!From.Float && !To.Float)
    return wrap(Value, To);
  if (!From.Float)
    return fromDouble(To.Bits == 32 ? float(Value) : double(Value), To);
  const double Real = toDouble(Value);
  if (To.Float)
    return fromDouble(Real, To);
  const double Whole = std::trunc(Real);
  if (Whole >= double(To.min()) && Whole < double(To.max() + 1))
    return Wide(Whole);
  return std::nullopt;
}

static std::optional<Wide> applyToFloats(const Node &N, double A, double B) {
  auto Result = [&](double V) { return fromDouble(V, N.Ty); };
  switch (N.Kind) {
  case Op::Add:
    return Result(A + B);
  case Op::Sub:
    return Result(A - B);
  case Op::Mul:
    return Result(A * B);
  case Op::Div:
    return Result(A / B);
  case Op::Min:
    return Result(std::fmin(A, B));
  case Op::Max:
    return Result(std::fmax(A, B));
  case Op::Ceil:
    return Result(std::ceil(A));
  case Op::Floor:
    return Result(std::floor(A));
  case Op::Round:
    return Result(std::round(A));
  case Op::Sqrt:
    return Result(std::sqrt(A));
  case Op::Log:
    return Result(std::log(A));
  case Op::Log2:
    return Result(std::log2(A));
  case Op::Pow:
    return Result(std::pow(A, B));
  case Op::Equal:
    return A == B;
  case Op::Less:
    return A < B;
  default:
    return std::nullopt;
  }
}

static std::optional<Wide> applyToIntegers(const Node &N, Wide A, Wide B) {
  const bool WildShift = B < 0 || B >= N.Ty.Bits;
  switch (N.Kind) {
  case Op::Address:
    return addressOf(N.Payload) + A;
  case Op::Add:
    return A + B;
  case Op::Sub:
    return A - B;
  case Op::Mul:
    return Wide(uint64_t(uint64_t(A) * uint64_t(B)));
  case Op::Div:
    return B ? std::optional(A / B) : std::nullopt;
  case Op::Rem:
    return B ? std::optional(A % B) : std::nullopt;
  case Op::Shl:
    return WildShift ? std::nullopt
                     : std::optional(Wide(uint64_t(A) << int(B)));
  case Op::Shr:
    return WildShift ? std::nullopt : std::optional(A >> int(B));
  case Op::And:
  case Op::BitAnd:
    return A & B;
  case Op::Or:
  case Op::BitOr:
    return A | B;
  case Op::BitXor:
    return A ^ B;
  case Op::Min:
    return std::min(A, B);
  case Op::Max:
    return std::max(A, B);
  case Op::Equal:
    return A == B;
  case Op::Less:
    return A < B;
  case Op::Not:
    return !A;
  default:
    return std::nullopt;
  }
}

std::optional<Wide> applyExactly(const Node &N, llvm::ArrayRef<Wide> Values) {
  const Wide A = Values[0], B = N.Arity > 1 ? Values[1] : 0;
  if (N.is(Op::Select))
    return A ? B : Values[2];
  if (N.is(Op::Label))
    return A;
  if (N.is(Op::Cast))
    return convert(A, N.Ops[0]->Ty, N.Ty);
  if (N.Ops[0]->Ty.Float)
    return applyToFloats(N, toDouble(A), toDouble(B));
  const std::optional<Wide> Result = applyToIntegers(N, A, B);
  return Result ? std::optional(wrap(*Result, N.Ty)) : std::nullopt;
}

namespace {

/// Wider than any type, and still safe to subtract.
constexpr Interval Unbounded{-(Wide(1) << 120), Wide(1) << 120};

/// The range of an operator that is monotone in each operand.
template <typename Operator>
Interval overCorners(Interval A, Interval B, Operator Apply) {
  const auto [Lo, Hi] = std::minmax({Apply(A.Lo, B.Lo), Apply(A.Lo, B.Hi),
                                     Apply(A.Hi, B.Lo), Apply(A.Hi, B.Hi)});
  return {Lo, Hi};
}

Wide magnitude(Interval A) { return std::max(-A.Lo, A.Hi); }

Interval product(Interval A, Interval B) {
  if (bitsOf(magnitude(A)) + bitsOf(magnitude(B)) > 120)
    return Unbounded;
  if (A.Lo >= 0 && B.Lo >= 0)
    return {A.Lo * B.Lo, A.Hi * B.Hi};
  return overCorners(A, B, std::multiplies<>());
}

Interval remainder(Interval A, Interval B) {
  if (B.contains(0))
    return Unbounded;
  if (B.isPoint() && A.Lo >= 0 && A.Lo / B.Lo == A.Hi / B.Lo)
    return {A.Lo % B.Lo, A.Hi % B.Lo};
  const Wide Most = magnitude(B) - 1;
  return Interval{-Most, Most}.meet(A.join({0, 0}));
}

Interval bitwise(Op Kind, Interval A, Interval B) {
  if (Kind == Op::BitAnd && (A.Lo >= 0 || B.Lo >= 0))
    return {0, std::min(A.Lo >= 0 ? A.Hi : B.Hi, B.Lo >= 0 ? B.Hi : A.Hi)};
  if (A.Lo < 0 || B.Lo < 0)
    return Unbounded;
  const int Bits = llvm::bit_width(uint64_t(std::max(A.Hi, B.Hi)));
  return {Kind == Op::BitOr ? std::max(A.Lo, B.Lo) : 0,
          std::min((Wide(1) << Bits) - 1, A.Hi + B.Hi)};
}

} // namespace

Interval unwrappedRange(const Node &N, llvm::ArrayRef<Interval> Operands) {
  const Interval A = Operands[0], B = N.Arity > 1 ? Operands[1] : A;
  const bool TameShift = B.within({0, N.Ty.Bits - 1});
  switch (N.Kind) {
  case Op::Label:
  case Op::Cast:
    return A;
  case Op::Address:
    return {A.Lo + addressOf(N.Payload), A.Hi + addressOf(N.Payload)};
  case Op::Add:
    return {A.Lo + B.Lo, A.Hi + B.Hi};
  case Op::Sub:
    return {A.Lo - B.Hi, A.Hi - B.Lo};
  case Op::Mul:
    return product(A, B);
  case Op::Div:
    if (A.Lo >= 0 && B.Lo > 0)
      return {divideDown(A.Lo, B.Hi), divideDown(A.Hi, B.Lo)};
    return B.contains(0) ? Unbounded : overCorners(A, B, std::divides<>());
  case Op::Rem:
    return remainder(A, B);
  case Op::Shl:
    return TameShift ? product(A, {Wide(1) << int(B.Lo), Wide(1) << int(B.Hi)})
                     : Unbounded;
  case Op::Shr:
    return TameShift
               ? overCorners(A, B, [](Wide X, Wide Y) { return X >> int(Y); })
               : Unbounded;
  case Op::BitAnd:
  case Op::BitOr:
  case Op::BitXor:
    return bitwise(N.Kind, A, B);
  case Op::And:
  case Op::Min:
    return {std::min(A.Lo, B.Lo), std::min(A.Hi, B.Hi)};
  case Op::Or:
  case Op::Max:
    return {std::max(A.Lo, B.Lo), std::max(A.Hi, B.Hi)};
  case Op::Equal:
    return {A.isPoint() && A == B, !A.meet(B).isEmpty()};
  case Op::Less:
    return {A.Hi < B.Lo, A.Lo < B.Hi};
  case Op::Not:
    return {1 - A.Hi, 1 - A.Lo};
  default:
    return Unbounded;
  }
}

Interval rangeOf(const Node &N, llvm::ArrayRef<Interval> Operands) {
  const Interval Whole = Interval::of(N.Ty);
  switch (N.Kind) {
  case Op::Constant:
    return Interval::point(N.value());
  case Op::Symbol:
    return {N.Info->Min, N.Info->Max};
  case Op::Opaque:
    return Whole;
  case Op::Select:
    if (Operands[0].isPoint())
      return Operands[Operands[0].Lo ? 1 : 2];
    return Operands[1].join(Operands[2]);
  default:
    break;
  }
  const Interval A = Operands[0], B = Operands[N.Arity - 1];
  if (A.isPoint() && B.isPoint()) {
    const std::optional<Wide> Value = applyExactly(N, {A.Lo, B.Lo});
    return Value ? Interval::point(*Value) : Whole;
  }
  if (N.Ty.Float || N.Ops[0]->Ty.Float)
    return Whole;
  const Interval Raw = unwrappedRange(N, Operands);
  if (Raw.within(Whole))
    return Raw;
  const Interval Shifted{wrap(Raw.Lo, N.Ty), wrap(Raw.Hi, N.Ty)};
  return Shifted.Hi - Shifted.Lo == Raw.Hi - Raw.Lo ? Shifted : Whole;
}

} // namespace cudalint
