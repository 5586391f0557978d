//===- FixesTest.cpp - Tests of applying and exporting fixes --------------===//

#include "Report/Fixes.h"
#include "Project.h"
#include "Report/ExportFixes.h"

using namespace cudalint;
using namespace llvm;

namespace {

using FixesTest = Project;
using namespace std::string_literals;

TEST_F(FixesTest, KeepsEncodingAndLineEnds) {
  const std::pair<std::string, std::string> Cases[] = {
      {"a\nx\n", "a\n1\n2\n"},
      {"a\r\nx", "a\r\n1\r\n2"},
      {"a\rx\r", "a\r1\r2\r"},
      {"\xEF\xBB\xBFx", "\xEF\xBB\xBF"
                        "1\n2"},
      {"\xE9 x", "\xE9 1\n2"},
      {"\xFF\xFE\xE9\0x\0"s, "\xFF\xFE\xE9\0"
                             "1\0\n\0"
                             "2\0"s},
      {"\xFE\xFF\0\xE9\0x"s, "\xFE\xFF\0\xE9\0"
                             "1\0\n\0"
                             "2"s}};
  for (const auto &[Before, After] : Cases) {
    write("a.cu", Before);
    EXPECT_EQ(applyFixes(replacing("a.cu", "x", "1\n2")).Applied, 1U);
    EXPECT_EQ(read("a.cu"), After);
  }
}

TEST_F(FixesTest, FixesALinkedHeaderOnceAndKeepsItsMode) {
  std::string Header = write("100%/k.cuh", "x");
  ASSERT_FALSE(sys::fs::setPermissions(Header, sys::fs::perms(0750)));
  ASSERT_FALSE(sys::fs::create_link(Header, path("link.cuh")));
  FixOutcome Outcome = applyFixes(
      {inserting("link.cuh", "x", "+"), inserting(Header, "x", "+")});
  EXPECT_EQ(Outcome.Applied, 2U);
  EXPECT_EQ(Outcome.FilesChanged, 1U);
  EXPECT_EQ(read(Header), "+x");
  EXPECT_TRUE(sys::fs::is_symlink_file(path("link.cuh")));
  EXPECT_EQ(*sys::fs::getPermissions(Header), 0750);
}

TEST_F(FixesTest, SkipsAnOverlappingFixWhole) {
  write("a.cu", "abc d");
  Finding Second = replacing("a.cu", "d", "D");
  Second.Fix.push_back(replacing("a.cu", "bc", "?").Fix.front());
  FixOutcome Outcome = applyFixes(
      {replacing("a.cu", "ab", "AB"), Second, inserting("a.cu", "a", "("),
       inserting("a.cu", "a", "["), inserting("a.cu", "c", ")")});
  EXPECT_EQ(read("a.cu"), "(AB)c d");
  ASSERT_EQ(Outcome.Skipped.size(), 2U);
  EXPECT_HAS(Outcome.Skipped[0],
             "a.cu:1:5: the fix for cuda-x was skipped: it overlaps");
}

TEST_F(FixesTest, KeepsTheOrderOfOneFixsInsertions) {
  write("a.cu", "x");
  Finding F = inserting("a.cu", "x", "b");
  F.Fix.push_back({path("a.cu"), 0, 0, "a"});
  applyFixes(F);
  EXPECT_EQ(read("a.cu"), "bax");
}

TEST_F(FixesTest, LeavesAFileThatHasChanged) {
  for (const char *Now : {"\nab\ncd", "longer\ncd", "ab\nxy", "AB\ncd", ""}) {
    write("a.cu", "ab\ncd");
    Report R = report({replacing("a.cu", "cd", "?")});
    write("a.cu", Now);
    EXPECT_EQ(applyFixes(R.Findings).Skipped.size(), 1U) << Now;
    EXPECT_EQ(read("a.cu"), Now);
  }
}

TEST_F(FixesTest, ExportsEachEditOnceAndOnlyInUtf8) {
  write("a.cu", "x y");
  write("wide.cu", "\xFF\xFEx\0"s);
  std::string Yaml;
  raw_string_ostream OS(Yaml);
  auto Skipped = exportFixes(
      OS,
      {inserting("a.cu", "x", "+"), inserting("a.cu", "x", "+"),
       replacing("a.cu", "y", "\xE9"), replacing("wide.cu", "x", "y")},
      "");
  EXPECT_EQ(StringRef(Yaml).count("DiagnosticName"), 4U);
  EXPECT_EQ(StringRef(Yaml).count("ReplacementText"), 1U);
  EXPECT_EQ(Skipped.size(), 2U);
}

} // namespace
