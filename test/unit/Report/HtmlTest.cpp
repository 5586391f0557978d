//===- HtmlTest.cpp - Tests of the page and its figures -------------------===//

#include "Report/Html.h"
#include "Project.h"
#include "Report/Svg.h"
#include "llvm/Support/Regex.h"

using namespace cudalint;
using namespace llvm;

namespace {

using HtmlTest = Project;

/// Columns, rows, the columns and rows reached, a block's size and the witness.
template <typename... Numbers> std::string figure(Numbers... Values) {
  std::string Text;
  raw_string_ostream OS(Text);
  writeFigure(OS, {{}, "", "<b>", Values...});
  return Text;
}

TEST_F(HtmlTest, ShowsSourceAndFixAsText) {
  write("<i>\".cu", "a < b; // </pre>\xE9\n");
  std::string Page =
      render(writeHtml, report({replacing("<i>\".cu", "b", "<i>")}));
  EXPECT_LACKS(Page, "<i>");
  EXPECT_TRUE(json::isUTF8(Page));
  EXPECT_HAS(Page, "a &lt; <mark>b</mark>; // &lt;/pre&gt;&lt;E9&gt;");
  EXPECT_HAS(Page, "data-label=\"+\">a &lt; &lt;i&gt;;");
}

TEST_F(HtmlTest, ShowsTheCheckedLineWhenTheFileHasChanged) {
  write("a.cu", "checked");
  Report R = report({finding("a.cu", "c")});
  write("a.cu", "edited");
  EXPECT_HAS(render(writeHtml, R), ">checked\n");
  EXPECT_LACKS(render(writeHtml, R), "edited");
}

TEST(FigureTest, MakesASmallOverrunVisible) {
  std::string Svg = figure(1000000, 1, 0, 1000191, 0, 0, 256, 0, 1000191, 0);
  EXPECT_HAS(Svg, "past the edge: 192 elements");
  EXPECT_HAS(Svg, "drawn wider");
  EXPECT_LACKS(Svg, "<b>");
  EXPECT_TRUE(
      Regex(R"(class="overrun" x="[^>]* width="[4-9][0-9]\.)").match(Svg));
}

TEST(FigureTest, MarksOnlyTheFindingsFault) {
  std::string Shifted = figure(256, 1, 1, 256, 0, 0, 0, 0, 256, 0);
  EXPECT_HAS(Shifted, "past the edge: 1 element<");
  EXPECT_LACKS(Shifted, "uncovered");
  std::string Short = figure(100, 50, 0, 111, 0, 47, 16, 16, 99, 49);
  EXPECT_HAS(Short, "no thread: 200 elements");
  EXPECT_HAS(Short, "row 49, column 99");
  EXPECT_LACKS(Short, "overrun");
}

TEST(FigureTest, DrawsAnyNumbers) {
  const int64_t Values[] = {INT64_MIN, -1, 0, 1, INT64_MAX};
  for (int64_t A : Values)
    for (int64_t B : Values)
      for (int64_t C : Values)
        for (int64_t D : Values) {
          std::string Svg = figure(A, D, B, C, C, B, D, A, B, D);
          ASSERT_FALSE(Regex(R"(nan|INF|inf|="-)").match(Svg)) << Svg;
          ASSERT_LT(Svg.size(), 10000U);
        }
}

} // namespace
