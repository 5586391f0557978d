//===- ArithmeticTest.cpp - Terms against real C++ arithmetic -------------===//

#include "Symbolic/IntervalPropagator.h"
#include "Symbolic/TermPool.h"
#include "gtest/gtest.h"
#include <cmath>
#include <random>

namespace cudalint {

namespace {

template <typename T> constexpr ScalarType typeOf() {
  return {uint8_t(8 * sizeof(T)), std::is_signed_v<T>, false};
}

/// What the compiler's own arithmetic gives, with overflow wrapping.
template <typename T> std::optional<T> native(Op Kind, T A, T B) {
  T Result = 0;
  const bool Traps = B == 0 || (std::is_signed_v<T> && B == T(-1) &&
                                A == std::numeric_limits<T>::min());
  const bool WildShift = uint64_t(B) >= 8 * sizeof(T);
  switch (Kind) {
  case Op::Add:
    return __builtin_add_overflow(A, B, &Result), Result;
  case Op::Sub:
    return __builtin_sub_overflow(A, B, &Result), Result;
  case Op::Mul:
    return __builtin_mul_overflow(A, B, &Result), Result;
  case Op::Div:
    return Traps ? std::nullopt : std::optional(A / B);
  case Op::Rem:
    return Traps ? std::nullopt : std::optional(A % B);
  case Op::Shl:
    return WildShift ? std::nullopt : std::optional(T(uint64_t(A) << B));
  case Op::Shr:
    return WildShift ? std::nullopt : std::optional(A >> B);
  case Op::BitAnd:
    return A & B;
  case Op::BitOr:
    return A | B;
  case Op::BitXor:
    return A ^ B;
  case Op::Min:
    return std::min(A, B);
  default:
    return std::max(A, B);
  }
}

/// Builds a random term, and computes its value in C++ along the way.
template <typename T> class Sample {
public:
  explicit Sample(unsigned Seed) : Random(Seed) {
    for (auto &[Symbol, Value] : Symbols) {
      Value = pick();
      Symbol =
          Terms.symbol(mark::Input, Ty,
                       std::max(Ty.min(), Wide(Value) - Wide(Random() % 300)),
                       std::min(Ty.max(), Wide(Value) + Wide(Random() % 300)));
      Values.set(Symbol, Value);
    }
  }

  std::pair<Term, T> make(unsigned Depth) {
    if (Depth == 0) {
      const T Value = pick();
      return Random() % 3 ? Symbols[Random() % Symbols.size()]
                          : std::pair(Terms.constant(Value, Ty), Value);
    }
    const auto [A, X] = make(Depth - 1);
    const auto [B, Y] = make(Random() % Depth);
    switch (Random() % 12) {
    case 0:
      return {Terms.cast(Terms.cast(A, typeOf<int16_t>()), Ty), T(int16_t(X))};
    case 1:
      return {Terms.cast(Terms.cast(A, U32), Ty), T(uint32_t(X))};
    case 2:
      return {Terms.select(Terms.less(A, B), B, Terms.plus(A, 0)),
              X < Y ? Y : X};
    case 3:
      return {
          Terms.cast(Terms.either(Terms.equal(A, B), Terms.atMost(B, A)), Ty),
          T(Y <= X)};
    default:
      break;
    }
    const Op Kind = Op(unsigned(Op::Add) +
                       Random() % (unsigned(Op::Max) - unsigned(Op::Add) + 1));
    const std::optional<T> Result = native(Kind, X, Y);
    return Result ? std::pair(Terms.binary(Kind, A, B), *Result)
                  : std::pair(A, X);
  }

  static constexpr ScalarType Ty = typeOf<T>();
  TermPool Terms;
  Valuation Values;

private:
  T pick() {
    const uint64_t Near[] = {0, 16, uint64_t(std::numeric_limits<T>::max()),
                             uint64_t(1) << 31, Random()};
    return T(Near[Random() % std::size(Near)] + Random() % 17 - 8);
  }

  std::mt19937_64 Random;
  std::array<std::pair<Term, T>, 3> Symbols;
};

template <typename T> class Property : public testing::Test {};
using Types = testing::Types<int32_t, uint32_t, int64_t, uint64_t>;
TYPED_TEST_SUITE(Property, Types, );

constexpr unsigned Seeds = 3000;

TYPED_TEST(Property, EvaluationIsExact) {
  for (unsigned Seed = 0; Seed < Seeds; ++Seed) {
    Sample<TypeParam> S(Seed);
    S.Terms.KeepFormulas = Seed % 2;
    const auto [Value, Expected] = S.make(4);
    ASSERT_TRUE(S.Values.value(Value) == Wide(Expected))
        << "seed " << Seed << ": " << toString(Value);
  }
}

TYPED_TEST(Property, RangesHoldTheValue) {
  for (unsigned Seed = 0; Seed < Seeds; ++Seed) {
    Sample<TypeParam> S(Seed);
    const auto [Value, Expected] = S.make(4);
    ASSERT_TRUE(Valuation().range(Value).contains(Expected))
        << "seed " << Seed << ": " << toString(Value);
  }
}

TYPED_TEST(Property, NarrowingKeepsEverySolution) {
  for (unsigned Seed = 0; Seed < Seeds; ++Seed) {
    Sample<TypeParam> S(Seed);
    const auto [Value, Expected] = S.make(3);
    const Valuation NoFixedInputs;
    const IntervalPropagator Net(S.Terms.is(Value, Expected), NoFixedInputs);
    IntervalPropagator::Ranges R = Net.start();
    ASSERT_TRUE(Net.narrow(R)) << "seed " << Seed << ": " << toString(Value);
    for (auto [V, Range] : llvm::zip(Net.vertices(), R))
      ASSERT_TRUE(S.Values.range(V.Value).within(Range))
          << "seed " << Seed << ": " << toString(V.Value);
  }
}

TEST(Floats, RoundAsTheHardwareDoes) {
  TermPool Terms;
  Term N = Terms.symbol(mark::Input, I32, "n");
  Term Blocks =
      Terms.cast(Terms.unary(Op::Ceil, Terms.binary(Op::Div, Terms.cast(N, F32),
                                                    Terms.real(256, F32))),
                 I32);
  for (const int Size : {1, 256, 257, (1 << 24) + 1, INT32_MAX}) {
    Valuation V;
    V.set(N, Size);
    EXPECT_TRUE(V.value(Blocks) == int(std::ceil(float(Size) / 256.0F)))
        << Size;
  }
}

TEST(Terms, UndefinedResultsAreOpaque) {
  TermPool Terms;
  Term One = Terms.constant(1, I32);
  EXPECT_TRUE(
      Terms.binary(Op::Div, One, Terms.constant(0, I32))->is(Op::Opaque));
  EXPECT_TRUE(
      Terms.binary(Op::Shl, One, Terms.constant(32, I32))->is(Op::Opaque));
  EXPECT_TRUE(Terms.cast(Terms.real(1e30, F64), I32)->is(Op::Opaque));
}

TEST(Terms, DepthIsBounded) {
  TermPool Terms;
  Term N = Terms.symbol(mark::Input, I32, "n"), Sum = N;
  for (unsigned I = 0; I < 10000; ++I)
    Sum = Terms.add(Sum, N);
  EXPECT_LE(Sum->Depth, TermPool::MaxDepth);
  EXPECT_TRUE(Sum->has(mark::PartlyOpaque));
}

TEST(Terms, AnOverflowedConstantKeepsItsFormula) {
  TermPool Terms;
  Term Product = Terms.times(Terms.constant(65536, I32), 65536);
  EXPECT_TRUE(Product->isConstant(0));
  EXPECT_TRUE(Product->has(mark::Wrapped));
  EXPECT_EQ(toString(Product->formula()), "65536 * 65536");
}

TEST(Terms, AddressesKeepTheirObject) {
  TermPool Terms;
  Term Start = Terms.address(5, Terms.constant(0)),
       Later = Terms.plus(Start, 24);
  EXPECT_EQ(Later->Payload, 5U);
  EXPECT_TRUE(Terms.sub(Later, Start)->isConstant(24));
  EXPECT_TRUE(
      Terms.equal(Start, Terms.address(6, Terms.constant(0)))->isFalse());
  EXPECT_TRUE(Terms.is(Start, 0)->isFalse());
}

} // namespace

} // namespace cudalint
