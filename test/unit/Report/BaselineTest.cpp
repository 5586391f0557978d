//===- BaselineTest.cpp - Tests of baselines and fingerprints -------------===//

#include "Report/Baseline.h"
#include "Project.h"
#include "Report/Fingerprint.h"

using namespace cudalint;
using namespace llvm;

namespace {

struct BaselineTest : Project {
  /// A finding on each line of the file that has an x.
  std::vector<Finding> lint(StringRef Name, StringRef Text) {
    SourceText Source = cantFail(SourceText::read(write(Name, Text)));
    std::vector<Finding> Findings;
    for (unsigned N = 1; N <= Source.lineCount(); ++N)
      if (Source.line(N).contains('x'))
        Findings.push_back(
            {"cuda-x", {}, {{path(Name), N, 1}, 0, Text.str()}, {}, {}});
    return report(Findings).Findings;
  }
  void accept(StringRef File, StringRef From, ArrayRef<Finding> Findings) {
    cantFail(Baseline::write(path(File), path(From), Findings));
  }
  std::vector<Finding> fresh(StringRef File, StringRef From,
                             std::vector<Finding> Findings) {
    cantFail(Baseline::read(path(File), path(From))).filter(Findings);
    return Findings;
  }
};

TEST_F(BaselineTest, SurvivesMovedLinesAndSpacing) {
  auto Before = lint("a.cu", "x = 1; // \xE9\nx = 2;\n");
  accept("b.json", ".", Before);
  auto After = lint("a.cu", "\r\n\tx=1; // \xE9\r\n\r\n  x = 2;\r\nx = 3;");
  auto New = fresh("b.json", ".", After);
  ASSERT_EQ(New.size(), 1U);
  EXPECT_EQ(New[0].Message.Where.Line, 5U);
  After.pop_back();
  EXPECT_EQ(fingerprints(Before, Root), fingerprints(After, Root));
}

TEST_F(BaselineTest, CountsRepeats) {
  accept("b.json", ".", lint("a.cu", "x\nx\n"));
  auto Three = lint("a.cu", "x\nx\nx\n");
  auto New = fresh("b.json", ".", Three);
  ASSERT_EQ(New.size(), 1U);
  EXPECT_HAS(New[0].Notes.at(0).Text, "accepts 2 of these");
  EXPECT_NE(fingerprints(Three, Root)[0], fingerprints(Three, Root)[1]);
}

TEST_F(BaselineTest, TellsFilesAndChecksApart) {
  auto Findings = lint("a.cu", "x");
  accept("b.json", ".", Findings);
  EXPECT_EQ(fresh("b.json", ".", lint("b.cu", "x")).size(), 1U);
  Findings[0].Check = "cuda-y";
  EXPECT_EQ(fresh("b.json", ".", Findings).size(), 1U);
}

TEST_F(BaselineTest, HoldsInOtherCheckoutsAndFolders) {
  auto One = lint("one/src/a.cu", "x"), Two = lint("two/src/a.cu", "x");
  write("one/build/stamp", "");
  for (const char *From : {"one", "one/src", "one/build"}) {
    accept("one/b.json", From, One);
    write("two/b.json", read("one/b.json"));
    EXPECT_TRUE(fresh("two/b.json", "two", Two).empty()) << From;
    EXPECT_TRUE(fresh("two/b.json", "two/src", Two).empty()) << From;
  }
  accept("outside.json", "one", One);
  EXPECT_TRUE(fresh("outside.json", "two", Two).empty());
  EXPECT_EQ(fingerprints(One, path("one")), fingerprints(Two, path("two")));
}

TEST_F(BaselineTest, NeverAcceptsCodeThatDidNotParse) {
  auto Findings = lint("a.cu", "x");
  Findings[0].Check = "clang-diagnostic-error";
  accept("b.json", ".", Findings);
  EXPECT_EQ(fresh("b.json", ".", Findings).size(), 1U);
}

TEST_F(BaselineTest, NamesTheFileAndTheFault) {
  write(
      "b.json",
      R"({"kind": "cuda-lint baseline", "version": 1, "root": ".", "findings": [{}]})");
  EXPECT_HAS(errorOf(Baseline::read(path("b.json"), Root)),
             "b.json': missing value at baseline.findings[0].file");
  EXPECT_HAS(errorOf(Baseline::write(path("no/b.json"), Root, {})),
             "no/b.json': No such file");
}

} // namespace
