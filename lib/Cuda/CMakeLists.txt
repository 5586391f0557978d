cuda_lint_library(cudalint-cuda SOURCES Architectures.cpp)
