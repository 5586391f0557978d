cuda_lint_unit_test(report-tests
  SOURCES BaselineTest.cpp DiffTest.cpp FixesTest.cpp FormatsTest.cpp
    HtmlTest.cpp JsonTest.cpp MergeTest.cpp TextTest.cpp
  USES cudalint-report LLVM)
target_precompile_headers(report-tests PRIVATE <gtest/gtest.h> <llvm/Support/JSON.h>)
