//===- ArchitecturesTest.cpp - Tests of the table of GPUs -----------------===//

#include "Cuda/Architectures.h"
#include "gtest/gtest.h"

using namespace cudalint;

static int64_t optInOf(llvm::StringRef Name) {
  return limitsFor(Name).value_or(Limits()).SharedBytesOptIn;
}

TEST(Architectures, ANewerGpuTakesTheNearestLimits) {
  EXPECT_EQ(optInOf("sm_130"), optInOf("sm_121"));
  EXPECT_EQ(optInOf("compute_107f"), optInOf("sm_103"));
  EXPECT_NE(optInOf("sm_130"), optInOf("sm_107"));
  EXPECT_EQ(noteOnTarget("sm_130a"),
            "the limits of sm_130a are not known; those of sm_121 are used");
  EXPECT_EQ(noteOnTarget("sm_121a"), "");
}

TEST(Architectures, ASlipIsNoGpu) {
  for (const char *Name : {"sm_8", "sm_85", "sm_860", "sm_80a", "sm_", "any"}) {
    EXPECT_FALSE(limitsFor(Name)) << Name;
    EXPECT_EQ(noteOnTarget(Name), "") << Name;
  }
}
