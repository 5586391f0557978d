//===- MergeTest.cpp - Tests of merging units and shards ------------------===//

#include "Project.h"
#include "Report/Json.h"
#include <random>

using namespace cudalint;
using namespace llvm;

namespace {

using MergeTest = Project;

TEST_F(MergeTest, LetsOneUnitSpeakForAPlace) {
  write("k.cuh", "x y");
  ASSERT_FALSE(sys::fs::create_link(path("k.cuh"), path("link.cuh")));
  auto Findings = mergeFindings(
      {unit({finding("k.cuh", "y", "n = 2"), finding("k.cuh", "x")}),
       unit({finding("k.cuh", "y", "n = 1")}),
       unit({finding("link.cuh", "y")})});
  ASSERT_EQ(Findings.size(), 2U);
  EXPECT_EQ(Findings[0].Message.Where.Column, 1U);
  EXPECT_EQ(Findings[1].Message.Text, "n = 1");
}

TEST_F(MergeTest, KeepsWhatOneUnitSaysAtAPlace) {
  write("a.cu", "x");
  Finding Grid = finding("a.cu", "x", "grid"),
          Block = finding("a.cu", "x", "block");
  EXPECT_EQ(mergeFindings({unit({Grid, Block, Grid}), unit({Block})}).size(),
            2U);
  Grid.Check = Block.Check = "clang-diagnostic-error";
  EXPECT_EQ(mergeFindings({unit({Grid}), unit({Block}), unit({Grid})}).size(),
            2U);
}

TEST_F(MergeTest, TakesThePictureOfTheUnitThatSpeaks) {
  write("k.cuh", "x");
  std::vector<UnitResult> Units;
  for (int Size : {2, 1, 3}) {
    Finding F = finding("k.cuh", "x", std::to_string(Size));
    Units.push_back(unit({F}));
    Units.back().Summary.Pictures = {{F.Message.Where, "other", "b", 9},
                                     {F.Message.Where, F.Check, "b", Size}};
  }
  EXPECT_EQ(mergeFindings(Units).front().Drawing->Columns, 1);
}

TEST_F(MergeTest, GivesOneReportHoweverUnitsAreSplit) {
  write("k.cuh", "a\nb\nc\n");
  std::mt19937 Random(1); // NOLINT(bugprone-random-generator-seed)
  auto Letter = [&] { return std::string(1, 'a' + Random() % 3); };
  for (int Round = 0; Round < 100; ++Round) {
    std::vector<UnitResult> Units;
    for (int I = 0; I < 6; ++I) {
      UnitResult &U = Units.emplace_back(unit({}, std::to_string(I)));
      for (unsigned N = Random() % 5; N > 0; --N)
        U.Findings.push_back(finding("k.cuh", Letter(), Letter()));
      U.Summary.Launches.emplace_back().Kernel = Letter();
      U.Summary.Figures.Launches = 1;
    }
    std::string Whole = render(writeJson, mergeUnits(Units));
    std::shuffle(Units.begin(), Units.end(), Random);
    size_t Cut = Random() % Units.size();
    Report First = mergeUnits(ArrayRef(Units).take_front(Cut));
    Report Second = mergeUnits(ArrayRef(Units).drop_front(Cut));
    First.Shards = {{1, 2}};
    Second.Shards = {{2, 2}};
    ASSERT_EQ(render(writeJson, mergeReports({First, Second, First})), Whole);
  }
}

TEST_F(MergeTest, NamesMissingShards) {
  Report One, Three;
  One.Shards = {{1, 4}};
  Three.Shards = {{3, 4}};
  EXPECT_EQ(missingShards(mergeReports({Three, One})), "2/4, 4/4");
  One.Shards = {{1, ~0U}};
  EXPECT_HAS(missingShards(One), "9/4294967295, ...");
}

} // namespace
