//===- JsonTest.cpp - Tests of writing and reading JSON reports -----------===//

#include "Report/Json.h"
#include "Project.h"

using namespace cudalint;
using namespace llvm;

namespace {

struct JsonTest : Project {
  std::string sample() {
    write("\xE9.cu", "\xE9 x");
    UnitResult U = unit({replacing("\xE9.cu", "x", "\xE9\"\n")});
    U.Findings[0].Notes = {{{"/elsewhere/k.h", 3, 4}, 5, "note"}};
    U.Failure = "it crashed";
    U.Summary.Figures = {1, 2, 3, 4, {{"steps", 5}}};
    U.Summary.Pictures = {{U.Findings[0].Message.Where, "cuda-x", "b",
                           INT64_MAX, 2, INT64_MIN, 4, 5, 6, 7, 8, 9, 10}};
    U.Summary.Launches = {{{path("a.cu"), 1, 2},
                           "k",
                           "g",
                           "b",
                           "s",
                           {"x"},
                           LaunchRow::Verdict::Fails,
                           "why",
                           "n <= 4",
                           {{"n", INT64_MAX, "int"}}}};
    return render(writeJson, mergeUnits(U));
  }
  std::string errorFor(StringRef Text) {
    return errorOf(readJson(write("r.json", Text), Root));
  }
  std::string errorWith(StringRef Old, StringRef New) {
    std::string Text = sample();
    return errorFor(Text.replace(Text.find(Old), Old.size(), New));
  }
};

TEST_F(JsonTest, LosesNothing) {
  std::string Text = sample();
  EXPECT_TRUE(json::isUTF8(Text));
  EXPECT_LACKS(Text, Root);
  Report R = cantFail(readJson(write("r.json", Text), "/other"));
  EXPECT_EQ(R.Findings[0].Fix[0].File, "/other/\xE9.cu");
  EXPECT_EQ(R.Findings[0].Fix[0].Text, "\xE9\"\n");
  EXPECT_EQ(R.Findings[0].Notes[0].Where.File, "/elsewhere/k.h");
  EXPECT_EQ(R.Findings[0].Drawing->FirstColumn, INT64_MIN);
  EXPECT_EQ(R.Launches[0].Limits[0].Largest, INT64_MAX);
  EXPECT_EQ(totalFigures(R).BoundsHit["steps"], 5U);
  EXPECT_EQ(render(writeJson, cantFail(readJson(path("r.json"), Root))), Text);
}

TEST_F(JsonTest, NamesTheFileAndTheFault) {
  EXPECT_HAS(errorOf(readJson(path("none.json"), Root)),
             "none.json': No such file");
  EXPECT_HAS(errorFor(" \n"), "r.json': the file is empty");
  EXPECT_HAS(errorFor(sample().substr(0, 99)), "it is not JSON");
  EXPECT_HAS(errorFor("[]"), "not written by --format=json");
  EXPECT_HAS(errorFor(std::string(1000000, '[')), "nested too deeply");
  EXPECT_HAS(errorWith("\"version\": 1", "\"version\": 2"),
             "it has version 2, and this cuda-lint reads version 1");
  EXPECT_HAS(errorWith("\"line\": 3", "\"line\": -3"),
             "expected a count at report.findings[0].notes[0].line");
  EXPECT_HAS(errorWith("\"fails\"", "\"so-so\""),
             "expected a verdict at report.launches[0].verdict");
  EXPECT_HAS(errorWith("\"units\"", "\"unit\""),
             "missing value at report.units");
}

} // namespace
