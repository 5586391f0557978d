//===- TextTest.cpp - Tests of the text form and the table of launches ----===//

#include "Report/Text.h"
#include "Project.h"
#include "Report/Launches.h"

using namespace cudalint;
using namespace llvm;

namespace {

struct TextTest : Project {
  std::string text(const Finding &F, bool Colour = false) {
    std::string Text;
    raw_string_ostream OS(Text);
    printText(OS, F, {Colour, Root});
    return Text;
  }
};

TEST_F(TextTest, ShowsSourceHintAndNotes) {
  write("src/a.cu", "int n;\r\n  a[old] = 1;\r\n");
  Finding F = replacing("src/a.cu", "old", "i");
  F.Notes = {at("src/a.cu", "old", "same place"),
             at("src/a.cu", "n;", "size"),
             {{}, 0, "nowhere"}};
  EXPECT_EQ(text(F), R"(src/a.cu:2:5: warning: bad [cuda-x]
    2 |   a[old] = 1;
      |     ^~~
      |     i
src/a.cu:2:5: note: same place
src/a.cu:1:5: note: size
    1 | int n;
      |     ^
note: nowhere
)");
}

TEST_F(TextTest, PutsTheCaretUnderItsCharacter) {
  write("a.cu", "\xEF\xBB\xBF\t\xE6\x97\xA5\xE9 x");
  EXPECT_HAS(text(finding("a.cu", "x")),
             "|         \xE6\x97\xA5<E9> x\n      |                ^\n");
}

TEST_F(TextTest, WritesEscapeCodesOnlyForColour) {
  write("a\n.cu", "x \033[2J");
  Finding F = finding("a\n.cu", "x", "\033]0;title\a\nb.cu:1:1: error");
  EXPECT_LACKS(text(F), "\033");
  EXPECT_EQ(StringRef(text(F)).count('\n'), 3U);
  EXPECT_HAS(text(F, true), "\033[0;1;35mwarning: \033[0m");
}

TEST_F(TextTest, DoesWithoutTheFile) {
  Finding F{"c",
            Finding::Severity::Error,
            {{Root + "x/gone.cu", 9, 2}, 0, "m"},
            {},
            {}};
  EXPECT_EQ(text(F), Root + "x/gone.cu:9:2: error: m [c]\n");
}

TEST_F(TextTest, AlignsLaunches) {
  using Verdict = LaunchRow::Verdict;
  std::vector<LaunchRow> Rows{{{path("a.cu"), 5, 3},
                               "k",
                               "(n + 255) / 256",
                               "256",
                               "0",
                               {"a (n)", "b (n)"},
                               Verdict::Needs,
                               "",
                               "n % 4 == 0",
                               {{"n", 65535, "grid y"}}},
                              {{path("a.cu"), 15, 3},
                               "transpose",
                               "1",
                               "8x8",
                               "64",
                               {},
                               Verdict::Undecided,
                               "unseen",
                               "",
                               {}}};
  EXPECT_EQ(render(printLaunches, Rows),
            R"(LAUNCH     KERNEL     GRID             BLOCK  SHARED  VERDICT
a.cu:5:3   k          (n + 255) / 256  256    0       needs  n % 4 == 0
    buffers: a (n), b (n)
    up to n = 65535 (grid y)
a.cu:15:3  transpose  1                8x8    64      undecided
    because: unseen
)");
}

} // namespace
