cuda_lint_unit_test(symbolic-tests
  SOURCES ArithmeticTest.cpp PathTest.cpp SearchTest.cpp
  USES cudalint-symbolic LLVM)
