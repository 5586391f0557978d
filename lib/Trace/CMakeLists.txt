cuda_lint_library(cudalint-trace
  SOURCES Trace.cpp
  USES cudalint-cuda cudalint-symbolic)
