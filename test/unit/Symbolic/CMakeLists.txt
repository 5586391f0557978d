cuda_lint_unit_test(symbolic-tests
  SOURCES ArithmeticTest.cpp PathTest.cpp ProverTest.cpp SearchTest.cpp
  USES cudalint-symbolic LLVM)
