//===- OutcomeCodecTest.cpp - Tests of what workers send ------------------===//

#include "Frontend/Run/OutcomeCodec.h"
#include "gtest/gtest.h"

using namespace cudalint;

static UnitOutcome sample() {
  UnitOutcome Outcome = failedUnit("caf\xE9.cu", "1,2,");
  Outcome.Result.Findings.emplace_back().Fix = {{"a.cu", 3, 4, "\n"}};
  Outcome.Result.Summary.Figures.BoundsHit["steps"] = 2;
  Outcome.Result.Summary.Pictures.emplace_back().FirstColumn = -5;
  Outcome.Result.Summary.Pictures.back().Where.Line = 7;
  Outcome.Result.Summary.Launches.emplace_back().Buffers = {"a", "\xFF"};
  Outcome.Result.Summary.Visits.emplace_back().IsInformed = false;
  Outcome.Entered = {"caf\xE9.cuh"};
  return Outcome;
}

TEST(OutcomeCodec, KeepsAnyBytes) {
  UnitResult Result = decodeOutcome(encodeOutcome(sample())).value().Result;
  EXPECT_EQ(Result.File, "caf\xE9.cu");
  EXPECT_EQ(Result.Failure, "1,2,");
  EXPECT_EQ(Result.Findings.at(0).Fix.at(0).Length, 4U);
  EXPECT_EQ(Result.Summary.Figures.BoundsHit["steps"], 2U);
  EXPECT_EQ(Result.Summary.Pictures.at(0).FirstColumn, -5);
  EXPECT_EQ(Result.Summary.Pictures.at(0).Where.Line, 7U);
  EXPECT_EQ(Result.Summary.Launches.at(0).Buffers.at(1), "\xFF");
  EXPECT_FALSE(Result.Summary.Visits.at(0).IsInformed);
  EXPECT_EQ(decodeOutcome(encodeOutcome(sample())).value().Entered.at(0),
            "caf\xE9.cuh");
}

TEST(OutcomeCodec, RefusesWhatWasCutShort) {
  std::string Bytes = encodeOutcome(sample());
  for (size_t Size = 0; Size < Bytes.size(); ++Size)
    EXPECT_FALSE(decodeOutcome(Bytes.substr(0, Size))) << Size;
}
