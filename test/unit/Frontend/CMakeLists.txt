cuda_lint_unit_test(frontend-tests
  SOURCES BuildFlagsTest.cpp IgnoreRulesTest.cpp LaunchBracketsTest.cpp
    OutcomeCodecTest.cpp WorkersTest.cpp
  USES cudalint-frontend clang-libraries)
