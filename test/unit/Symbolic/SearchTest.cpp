//===- SearchTest.cpp - The search against enumeration --------------------===//

#include "Symbolic/Search.h"
#include "gtest/gtest.h"
#include <random>

namespace cudalint {

namespace {

class SearchTest : public testing::Test {
protected:
  TermPool Terms;
  Search Solver{Terms};
  Term Thread = Terms.symbol(mark::ThreadX, I32, 0, 31);
  Term Block = Terms.symbol(mark::BlockX, I32, 0, 7);
  Term Index = Terms.add(Terms.times(Block, 32), Thread);

  bool anyThreadHas(llvm::ArrayRef<Term> Conditions) {
    for (unsigned Rank = 0; Rank < 256; ++Rank) {
      Valuation V;
      V.set(Block, Rank / 32);
      V.set(Thread, Rank % 32);
      if (V.holds(Conditions))
        return true;
    }
    return false;
  }
};

TEST_F(SearchTest, AgreesWithEnumeration) {
  constexpr Op Kinds[] = {Op::Add,    Op::Sub,    Op::Mul,   Op::Div, Op::Rem,
                          Op::BitAnd, Op::BitXor, Op::BitOr, Op::Min};
  std::array<unsigned, 3> Counts{};
  for (unsigned Seed = 0; Seed < 300; ++Seed) {
    std::mt19937 Random(Seed);
    auto Value = [&] {
      Term T = Terms.cast(std::array{Thread, Block, Index}[Random() % 3],
                          Seed % 2 ? I32 : U32);
      for (unsigned Steps = Random() % 3; Steps > 0; --Steps) {
        const Op Kind = Kinds[Random() % std::size(Kinds)];
        T = Terms.binary(Kind, T, Terms.constant(1 + Random() % 20, T->Ty));
      }
      return T;
    };
    const Term Parts[] = {Value(), Value(), Value(), Value()};
    const Term Conditions[] = {Terms.equal(Parts[0], Parts[1]),
                               Terms.less(Parts[2], Parts[3])};
    const Answer Found = Solver.find(Conditions);
    ++Counts[unsigned(Found.Result)];
    if (Found.Result != Verdict::Unknown)
      ASSERT_EQ(bool(Found), anyThreadHas(Conditions)) << "seed " << Seed;
    ASSERT_TRUE(!Found || Found.Witness.holds(Conditions)) << "seed " << Seed;
    ASSERT_FALSE(Found && Solver.refute(Conditions)) << "seed " << Seed;
  }
  EXPECT_GT(Counts[unsigned(Verdict::Witness)], 50U);
  EXPECT_GT(Counts[unsigned(Verdict::Impossible)], 50U);
  // Z3 may reach its limit, but on no more than one question in twenty.
  EXPECT_LT(Counts[unsigned(Verdict::Unknown)], 15U);
}

TEST_F(SearchTest, NamesTheLastThread) {
  const Answer Found = Solver.find(Terms.between(Index, 200, 1000));
  ASSERT_TRUE(Found);
  EXPECT_TRUE(Found.Witness.value(Index) == 255);
}

TEST_F(SearchTest, MovesAnInputToTheNearestAllowedValue) {
  Term N = Terms.symbol(mark::Input, I32, "n");
  Preference Prefer;
  Prefer.Input = [](Term) { return Wide(1031); };
  const Answer Found = Solver.find(
      Terms.is(Terms.binary(Op::Rem, N, Terms.constant(32, I32)), 0), {},
      Prefer);
  ASSERT_TRUE(Found);
  EXPECT_TRUE(Found.Witness.value(N) == 1056);
}

TEST_F(SearchTest, FindsInputsThatDependOnLaterOnes) {
  std::vector<Term> Conditions;
  for (unsigned File = 0; File < 4; ++File) {
    Term Bytes = Terms.symbol(mark::Input, I64),
         Count = Terms.symbol(mark::Input, I32),
         Rows = Terms.symbol(mark::Input, I32),
         Columns = Terms.symbol(mark::Input, I32);
    Conditions.push_back(
        Terms.equal(Bytes, Terms.plus(Terms.times(Count, 2), 1024)));
    Conditions.push_back(
        Terms.less(Terms.constant(5, I32),
                   Terms.binary(Op::Div, Count, Terms.mul(Rows, Columns))));
    Conditions.push_back(Terms.between(Rows, 700, 800));
    Conditions.push_back(Terms.between(Columns, 3, 900));
  }
  const Answer Found = Solver.find(Conditions);
  ASSERT_TRUE(Found);
  EXPECT_TRUE(Found.Witness.holds(Conditions));
}

TEST_F(SearchTest, NeverChoosesOpaqueData) {
  Term Loaded = Terms.less(Index, Terms.lost(I32));
  EXPECT_EQ(Solver.find(Loaded).Result, Verdict::Unknown);
  EXPECT_FALSE(Solver.refute(Loaded));
  const Answer Found = Solver.find(Terms.either(Loaded, Terms.is(Index, 77)));
  ASSERT_TRUE(Found);
  EXPECT_TRUE(Found.Witness.value(Index) == 77);
}

TEST_F(SearchTest, BoundsFollowAGuard) {
  EXPECT_TRUE(Solver.bounds(Terms.times(Index, 4),
                            Terms.between(Index, 0, 99)) == (Interval{0, 396}));
  EXPECT_TRUE(Solver.bounds(Index, Terms.between(Index, 256, 300)).isEmpty());
}

} // namespace

} // namespace cudalint
