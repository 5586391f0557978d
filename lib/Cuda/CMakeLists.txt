file(GLOB sources CONFIGURE_DEPENDS *.cpp)
cuda_lint_library(cudalint-cuda SOURCES ${sources} )
