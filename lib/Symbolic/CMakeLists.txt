file(GLOB sources CONFIGURE_DEPENDS *.cpp)
cuda_lint_library(cudalint-symbolic SOURCES ${sources} USES z3-library)
