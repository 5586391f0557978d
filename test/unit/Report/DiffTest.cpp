//===- DiffTest.cpp - Tests of the unified diff, with patch and git -------===//

#include "Report/Diff.h"
#include "Project.h"
#include "llvm/Support/Program.h"
#include <random>

using namespace cudalint;
using namespace llvm;

namespace {

struct DiffTest : Project {
  /// Each program must make of the file what --fix does.
  void expectSameAsFix(StringRef Name, const std::vector<Finding> &Findings) {
    std::string Before = read(Name), Diff = render(writeDiff, Findings);
    std::string Patch = write("fix.diff", Diff);
    applyFixes(Findings);
    std::string After = read(Name);
    ASSERT_EQ(Diff.empty(), Before == After);
    if (Diff.empty())
      return;
    using Command = std::vector<StringRef>;
    for (const Command &Words :
         {Command{"patch", "-s", "-f", "-F0", "-p1", "-d", Root, "-i", Patch},
          Command{"git", "-C", Root, "apply", "--whitespace=nowarn", Patch}}) {
      write(Name, Before);
      ErrorOr<std::string> Program = sys::findProgramByName(Words.front());
      ASSERT_TRUE(Program) << Words.front().str() << " is not installed";
      ASSERT_EQ(sys::ExecuteAndWait(*Program, Words), 0) << Diff;
      ASSERT_EQ(read(Name), After) << Diff;
    }
  }
};

TEST_F(DiffTest, ShowsOnlyWhatChanges) {
  write("a.cu", "1\n2\n3\n4\nx\n6\n7\n8\n9\n");
  EXPECT_EQ(render(writeDiff, inserting("a.cu", "x", "new\n")),
            "--- a/a.cu\n+++ b/a.cu\n@@ -2,6 +2,7 @@\n 2\n 3\n 4\n+new\n x\n "
            "6\n 7\n");
}

TEST_F(DiffTest, QuotesNames) {
  for (const char *Name : {"my dir/\xC3\xA9 a.cu", "q\"\\.cu", "a\n\xE9.cu"}) {
    write(Name, "x\n");
    expectSameAsFix(Name, {replacing(Name, "x", "y")});
  }
}

TEST_F(DiffTest, AgreesWithFixOnRandomEdits) {
  std::mt19937 Random(1); // NOLINT(bugprone-random-generator-seed)
  for (int Round = 0; Round < 200 && !HasFatalFailure(); ++Round) {
    const char *LineEnd = Round % 3 ? "\n" : "\r\n";
    auto Text = [&](unsigned Longest) {
      std::string Made;
      for (unsigned N = Random() % Longest; N > 0; --N)
        Made +=
            Random() % 2 ? LineEnd : std::string(1, "ab-\\\xE9"[Random() % 5]);
      return Made;
    };
    std::string Source = "x" + Text(60);
    std::vector<Finding> Findings(1 + Random() % 4);
    for (Finding &F : Findings) {
      unsigned Offset = Random() % (Source.size() + 1);
      unsigned Length = std::min(Random() % 4, Source.size() - Offset);
      F.Fix = {{path("a.cu"), Offset, Length, Text(5)}};
    }
    write("a.cu", Source);
    expectSameAsFix("a.cu", Findings);
  }
}

TEST_F(DiffTest, SaysThatItLeavesOutUtf16) {
  write("a.cu", StringRef("\xFF\xFEx\0", 4));
  auto Skipped = writeDiff(nulls(), replacing("a.cu", "x", "y"), Root);
  ASSERT_EQ(Skipped.size(), 1U);
  EXPECT_HAS(Skipped[0], "a.cu: a diff cannot change a UTF-16 file");
}

} // namespace
