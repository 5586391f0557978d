cuda_lint_library(cudalint-trace
  SOURCES Events.cpp Summary.cpp Trace.cpp
  USES cudalint-cuda cudalint-symbolic)
