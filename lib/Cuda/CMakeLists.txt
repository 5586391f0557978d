cuda_lint_library(cudalint-cuda
  SOURCES Architectures.cpp HostUses.cpp Program.cpp Recognizers.cpp RuntimeApi.cpp)
