cuda_lint_unit_test(symbolic-tests
  SOURCES ArithmeticTest.cpp SearchTest.cpp
  USES cudalint-symbolic LLVM)
