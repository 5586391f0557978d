cuda_lint_library(cudalint-checks
  SOURCES Module.cpp
  USES cudalint-cuda
  PRECOMPILE <clang-tidy/ClangTidyCheck.h>)

add_library(cuda-lint-plugin MODULE Plugin.cpp)
target_link_libraries(cuda-lint-plugin PRIVATE cudalint-checks)
set_target_properties(cuda-lint-plugin PROPERTIES OUTPUT_NAME CudaLint)
