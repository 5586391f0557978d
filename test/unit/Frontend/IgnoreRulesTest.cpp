//===- IgnoreRulesTest.cpp - Tests of .gitignore patterns -----------------===//

#include "Frontend/Project/IgnoreRules.h"
#include "gtest/gtest.h"

using namespace cudalint;

static bool ignores(llvm::StringRef Text, llvm::StringRef Path) {
  IgnoreRules Rules;
  Rules.add(Text, "/p");
  return Rules.ignores(Path.rtrim('/'), Path.ends_with("/"));
}

TEST(IgnoreRules, ASlashAnchors) {
  EXPECT_TRUE(ignores("*.cu", "/p/a/b.cu"));
  EXPECT_TRUE(ignores("/b.cu", "/p/b.cu"));
  EXPECT_FALSE(ignores("/b.cu", "/p/a/b.cu"));
  EXPECT_FALSE(ignores("a/*.cu", "/p/a/b/c.cu"));
  EXPECT_FALSE(ignores("*.cu", "/pq/b.cu"));
}

TEST(IgnoreRules, TwoStarsSpanFolders) {
  EXPECT_TRUE(ignores("a/**/c.cu", "/p/a/c.cu"));
  EXPECT_TRUE(ignores("a/**/c.cu", "/p/a/x/y/c.cu"));
  EXPECT_TRUE(ignores("a/**", "/p/a/c.cu"));
  EXPECT_FALSE(ignores("a/**", "/p/a/"));
}

TEST(IgnoreRules, TheLastLineWins) {
  EXPECT_FALSE(ignores("*.cu\r\n!b.cu\r\n", "/p/b.cu"));
  EXPECT_TRUE(ignores("!b.cu\n*.cu  \n#x", "/p/b.cu"));
}

TEST(IgnoreRules, ALastSlashMeansAFolder) {
  EXPECT_TRUE(ignores("out/", "/p/a/out/"));
  EXPECT_FALSE(ignores("out/", "/p/a/out"));
}
