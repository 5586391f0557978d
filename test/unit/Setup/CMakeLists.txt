cuda_lint_unit_test(setup-test SOURCES YamlTextTest.cpp
  USES cudalint-setup clang-libraries)
