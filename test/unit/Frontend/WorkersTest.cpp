//===- WorkersTest.cpp - Tests of the workers' isolation ------------------===//

#include "Frontend/Run/Workers.h"
#include "llvm/Support/Compiler.h"
#include "gtest/gtest.h"
#include <csignal>

using namespace cudalint;

/// Runs Job between two jobs that must not suffer from it.
static std::string outcomeOf(llvm::function_ref<std::string()> Job,
                             const WorkerLimits &Limits) {
  std::string Texts[3];
  runWorkers(
      3, Limits, [&](size_t Index) { return Index == 1 ? Job() : "fine"; },
      [&](size_t Index, llvm::Expected<std::string> Text) {
        Texts[Index] = Text ? *Text : llvm::toString(Text.takeError());
      });
  EXPECT_EQ(Texts[0], "fine");
  EXPECT_EQ(Texts[2], "fine");
  return Texts[1];
}

TEST(Workers, SendMoreThanAPipeHolds) {
  std::string Long(1 << 20, 'x');
  EXPECT_TRUE(outcomeOf([&] { return Long; }, {3}) == Long);
}

TEST(Workers, SurviveACrash) {
  EXPECT_EQ(outcomeOf([]() -> std::string { std::abort(); }, {2})
                .find("the analysis crashed (Aborted)"),
            0U);
}

TEST(Workers, TellAWildAccessFromAFullStack) {
  if (LLVM_ADDRESS_SANITIZER_BUILD)
    GTEST_SKIP() << "AddressSanitizer handles the signal";
  auto Fault = [] {
    std::raise(SIGSEGV);
    return std::string();
  };
  EXPECT_EQ(outcomeOf(Fault, {2}).find("the analysis crashed (Segmentation"),
            0U);
}

TEST(Workers, SurviveAHang) {
  auto Spin = [] {
    for (volatile bool Forever = true; Forever;) {
    }
    return std::string();
  };
  EXPECT_EQ(outcomeOf(Spin, {2, 1}), "it ran out of time (--timeout=1)");
}

TEST(Workers, SurviveALackOfMemory) {
  if (LLVM_ADDRESS_SANITIZER_BUILD)
    GTEST_SKIP() << "memory is not limited under AddressSanitizer";
  EXPECT_EQ(outcomeOf([] { return std::string(1 << 30, 'x'); }, {1, 0, 200}),
            "it ran out of memory (--max-memory=200)");
}
