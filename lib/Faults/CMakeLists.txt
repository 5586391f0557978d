file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
cuda_lint_library(cudalint-faults SOURCES ${sources} USES cudalint-trace)
