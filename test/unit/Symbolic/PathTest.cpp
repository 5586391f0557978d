//===- PathTest.cpp - Common beginnings against a plain walk --------------===//

#include "Symbolic/Path.h"
#include "gtest/gtest.h"
#include <random>

namespace cudalint {

static Path byWalking(Path A, Path B) {
  for (; A; A = A->Parent)
    for (Path P = B; P; P = P->Parent)
      if (P == A)
        return A;
  return nullptr;
}

TEST(PathTest, SkipsFindWhatAWalkFinds) {
  for (unsigned Seed = 0; Seed < 5; ++Seed) {
    std::mt19937 Random(Seed);
    std::deque<PathStep> Steps;
    std::vector<Path> Paths{nullptr};
    for (unsigned I = 0; I < 300; ++I) {
      const size_t Back = Random() % 8 ? 0 : Random() % Paths.size();
      Paths.push_back(&Steps.emplace_back(
          stepAfter(Paths[Paths.size() - 1 - Back], nullptr)));
    }
    for (unsigned I = 0; I < 2000; ++I) {
      const Path A = Paths[Random() % Paths.size()],
                 B = Paths[Random() % Paths.size()];
      ASSERT_EQ(commonStart(A, B), byWalking(A, B));
      ASSERT_EQ(begins(A, B), byWalking(A, B) == A);
    }
  }
}

} // namespace cudalint
