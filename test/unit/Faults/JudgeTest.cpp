//===- JudgeTest.cpp - Tests of the table of preconditions ----------------===//

#include "Faults/Judge/Judge.h"
#include "Executed.h"
#include "Faults/Bounds/AccessFaults.h"

using namespace cudalint;

/// The judge's word on the first overrun: "certain", an excuse, or "none".
static std::string decisionOn(const std::string &Kernel,
                              const std::string &Host) {
  Executed Run("#define X (blockIdx.x * blockDim.x + threadIdx.x)\n"
               "__global__ void k(float *v, int n, int m) {" +
               Kernel +
               "} void f(int n, int m) { float *v; cudaMalloc(&v, n * 4L);" +
               Host + "}");
  Queries Ask(Run.Record);
  for (const AccessFault &F : Ask.shared<AccessFaults>().all())
    return F.Level.isCertain() ? "certain" : F.Level.excuse().str();
  return "none";
}

static const char *const RoundedUp = "k<<<(n + 255) / 256, 256>>>(v, n, m);";

TEST(Judge, HoldsAnInputAgainstTheCodeThatSizesByIt) {
  EXPECT_EQ(decisionOn("v[X] = 0;", RoundedUp), "certain");
  EXPECT_EQ(decisionOn("if (X < n) v[X] = 0;", RoundedUp), "none");
}

TEST(Judge, TakesAStrideToBeSensible) {
  EXPECT_EQ(decisionOn("if (X < n) v[X + m - 1 + n / 2] = 0;", RoundedUp),
            "the strides, offsets and counts suit the buffers");
  EXPECT_EQ(decisionOn("if (X < n) v[X + n / 2] = 0;", RoundedUp), "certain");
}

TEST(Judge, TakesWholeTilesUnlessTheGridIsRoundedUp) {
  const std::string Tiles =
      "for (int i = 0; i < n; i += 64) v[i + threadIdx.x] = 0;";
  EXPECT_EQ(decisionOn(Tiles, "k<<<1, 64>>>(v, n, m);"),
            "the sizes are whole tiles");
}

TEST(Judge, TakesUnrelatedBranchesToAgree) {
  Executed Run("void f() { float *v; cudaMalloc(&v, 4); }");
  Queries Ask(Run.Record);
  EXPECT_TRUE(decideOnPaths(Ask, nullptr, nullptr).isCertain());
  const Decision Excused =
      decideOnPaths(Ask, nullptr, nullptr, /*NeedsFlag=*/true);
  EXPECT_EQ(Excused.excuse(), "the branches on the way agree with each other");
  EXPECT_LT(Decision(), Excused);
}
