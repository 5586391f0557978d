cuda_lint_library(cudalint-cuda
  SOURCES Architectures.cpp Program.cpp Recognizers.cpp RuntimeApi.cpp)
