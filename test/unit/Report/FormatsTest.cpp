//===- FormatsTest.cpp - Tests of SARIF, annotations and the checks' pages ===//

#include "Project.h"
#include "Report/Annotations.h"
#include "Report/CheckPages.h"
#include "Report/Sarif.h"
#include "llvm/Support/FormatVariadic.h"

using namespace cudalint;
using namespace llvm;

namespace {

struct FormatsTest : Project {
  /// As JSON with sorted members and no spaces.
  template <typename Format> std::string dense(Format Write, const Report &R) {
    return formatv("{0}", cantFail(json::parse(render(Write, R))));
  }
  Report failed() {
    UnitResult U = unit({});
    U.Failure = "it crashed";
    return mergeUnits(U);
  }
};

TEST_F(FormatsTest, SarifCountsUtf16Units) {
  // A byte-order mark, then characters of two, three and four bytes.
  write("a b#.cu", "\xEF\xBB\xBF\xC3\xA9\xE6\x97\xA5\xF0\x9F\x98\x80xy\r\n");
  std::string Log =
      dense(writeSarif, report({replacing("a b#.cu", "xy", "\n")}));
  EXPECT_HAS(
      Log,
      R"("uri":"a%20b%23.cu","uriBaseId":"%SRCROOT%"},"region":{"startColumn":5,)");
  EXPECT_HAS(
      Log,
      R"({"endColumn":7,"endLine":1,"startColumn":5,"startLine":1},"insertedContent":{"text":"\r\n"})");
}

TEST_F(FormatsTest, SarifMessagesStayText) {
  write("a.cu", "x y");
  std::string Log =
      dense(writeSarif, report({finding("a.cu", "x", "a[i] {0} \xE9"),
                                finding("a.cu", "y", "f[1](0)")}));
  EXPECT_HAS(Log, "a[i] {{0}} \xEF\xBF\xBD");
  EXPECT_HAS(Log, R"(f\\[1\\](0))");
}

TEST_F(FormatsTest, EachFormatNamesAFailedUnit) {
  EXPECT_HAS(dense(writeSarif, report({})), R"("executionSuccessful":true)");
  EXPECT_HAS(dense(writeSarif, failed()), R"("executionSuccessful":false)");
  EXPECT_HAS(dense(writeSarif, failed()), "not analysed in full: it crashed");
  EXPECT_HAS(dense(writeGitlab, failed()),
             R"({"lines":{"begin":1},"path":"a.cu"},"severity":"critical")");
  EXPECT_EQ(render(writeGithub, failed()),
            "::error file=a.cu,title=cuda-lint-not-analysed::not analysed in "
            "full: it crashed\n");
}

TEST_F(FormatsTest, GithubWritesOneCommandForAFinding) {
  write("a,line=9::\n.cu", "x");
  Finding F = finding("a,line=9::\n.cu", "x", "100%0A\n::error::no");
  F.Notes = {{{path("k.h"), 2, 3}, 0, "here"}};
  EXPECT_EQ(render(writeGithub, report({F})),
            "::warning file=a%2Cline=9%3A%3A%0A.cu,line=1,col=1,title=cuda-x"
            "::100%250A<U+000A>::error::no%0Ak.h:2:3: note: here\n");
}

TEST(CheckPagesTest, FindsTheSummaryAndTheNearestName) {
  CheckPage Page = *parseCheckPage(
      "cuda-launch-limits",
      "# cuda-launch-limits\r\n\r\nToo many\r\nthreads.\r\n\r\n## Why");
  EXPECT_EQ(Page.Summary, "Too many threads.");
  EXPECT_FALSE(parseCheckPage("README", "# The checks\n"));
  EXPECT_EQ(&cantFail(findCheckPage("cuda-launch-limits", Page)), &Page);
  EXPECT_HAS(errorOf(findCheckPage("launch-limits", Page)),
             "did you mean 'cuda-launch-limits'?");
  EXPECT_HAS(errorOf(findCheckPage("other", Page)), "--list-checks");
}

} // namespace
