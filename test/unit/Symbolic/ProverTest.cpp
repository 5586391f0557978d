//===- ProverTest.cpp - The prover, on indices and against enumeration ----===//

#include "Symbolic/Search.h"
#include "gtest/gtest.h"
#include <random>

namespace cudalint {

namespace {

class ProverTest : public testing::Test {
protected:
  TermPool T;
  Search Solver{T};
  Term W = size(), H = size(), D = size();
  Term X = index(), Y = index(), Z = index();
  Term Area = T.mul(W, H);

  Term size() { return T.symbol(mark::Input, I32, 1, 1 << 24); }
  Term index() { return T.symbol(mark::Iteration, I32, 0, INT32_MAX); }
  Term div(Term A, Term B) { return T.binary(Op::Div, A, B); }
  Term rem(Term A, Term B) { return T.binary(Op::Rem, A, B); }

  /// Whether Index is from 0 to below an ordinary Size.
  bool fits(llvm::SmallVector<Term> Given, Term Index, Term Size) {
    Given.push_back(
        T.negate(T.both(T.between(Index, 0, INT32_MAX), T.less(Index, Size))));
    return Solver.refuteInGeneral(Given,
                                  SizeBound{T.boolean(true), Size, 1 << 24});
  }
};

} // namespace

TEST_F(ProverTest, BoundsARowMajorIndex) {
  const llvm::SmallVector<Term> Inside{T.less(X, W), T.less(Y, H)};
  EXPECT_TRUE(fits(Inside, T.add(T.mul(Y, W), X), T.mul(H, W)));
  EXPECT_FALSE(fits(Inside, T.add(T.mul(Y, H), X), Area));
  EXPECT_FALSE(fits(Inside, T.add(T.mul(T.plus(Y, 1), W), X), Area));
}

TEST_F(ProverTest, BoundsAnIndexOfThreeAxes) {
  Term Index = T.add(T.mul(T.add(T.mul(Z, H), Y), W), X);
  EXPECT_TRUE(
      fits({T.less(X, W), T.less(Y, H), T.less(Z, D)}, Index, T.mul(Area, D)));
  EXPECT_FALSE(fits({T.less(X, W), T.less(Y, H), T.atMost(Z, D)}, Index,
                    T.mul(Area, D)));
}

TEST_F(ProverTest, TakesAFlatIndexApart) {
  EXPECT_TRUE(
      fits({T.less(X, Area)}, T.add(T.mul(rem(X, W), H), div(X, W)), Area));
  EXPECT_FALSE(
      fits({T.less(X, Area)}, T.add(T.mul(rem(X, W), W), div(X, W)), Area));
}

TEST_F(ProverTest, TellsAnExactGridFromARoundedOne) {
  Term Index = T.add(T.mul(Y, H), X);
  EXPECT_TRUE(fits({T.less(X, H), T.less(Y, div(W, H))}, Index, W));
  EXPECT_FALSE(fits({T.less(X, H), T.less(Y, div(T.plus(T.add(W, H), -1), H))},
                    Index, W));
}

TEST_F(ProverTest, KnowsThatAProductMayWrap) {
  Term Negative = T.less(Area, T.constant(0, I32));
  EXPECT_FALSE(Solver.refuteInGeneral(Negative));
  EXPECT_TRUE(Solver.refuteInGeneral(
      Negative, SizeBound{T.boolean(true), Area, 1 << 24}));
}

TEST_F(ProverTest, RoundsAFloatOnlyWhileItIsExact) {
  auto Covers = [&](Term Size) {
    Term Blocks = T.cast(
        T.unary(Op::Ceil, div(T.cast(Size, F32), T.real(256, F32))), I64);
    return Solver.refuteInGeneral(
        T.less(T.times(Blocks, 256), T.cast(Size, I64)));
  };
  EXPECT_TRUE(Covers(W));
  EXPECT_FALSE(Covers(X));
}

TEST_F(ProverTest, RefutesNothingThatCanHold) {
  constexpr ScalarType I8{8, true, false}, U8{8, false, false};
  constexpr Op Operators[] = {Op::Add,    Op::Sub,   Op::Mul,   Op::Mul,
                              Op::Div,    Op::Rem,   Op::Min,   Op::Max,
                              Op::BitAnd, Op::BitOr, Op::BitXor};
  Term A = T.symbol(mark::Input, I8, -20, 40),
       B = T.symbol(mark::Input, I8, 1, 50);
  // A failure must be repeatable.
  // NOLINTNEXTLINE(bugprone-random-generator-seed)
  std::mt19937 Random(1);
  auto Make = [&](auto &Self, unsigned Depth) -> Term {
    if (Depth == 0)
      return std::array{A, B, T.constant(Random() % 17, I8),
                        T.constant(-8, I8)}[Random() % 4];
    Term Left = T.cast(Self(Self, Depth - 1),
                       std::array{I8, U8, I32, U32}[Random() % 4]);
    Term Right = Self(Self, Random() % Depth);
    return T.binary(Operators[Random() % std::size(Operators)], Left, Right);
  };
  unsigned Refuted = 0;
  for (unsigned Trial = 0; Trial < 240; ++Trial) {
    llvm::SmallVector<Term> Conditions;
    for (unsigned I = 0; I < 3; ++I) {
      Term Left = Make(Make, 2);
      Conditions.push_back(T.less(Left, Make(Make, 2)));
    }
    // A bound that always holds keeps the question from the linear encoding.
    if (!Solver.refuteInGeneral(Conditions, SizeBound{T.boolean(true), B, 50}))
      continue;
    Solver.Work = {};
    ++Refuted;
    for (int I = 0; I < 61 * 50; ++I) {
      Valuation V;
      V.set(A, I % 61 - 20);
      V.set(B, I / 61 + 1);
      ASSERT_FALSE(V.holds(Conditions)) << "trial " << Trial;
    }
  }
  // The test says nothing unless many of the trials are refuted.
  EXPECT_GT(Refuted, 50U);
}

} // namespace cudalint
