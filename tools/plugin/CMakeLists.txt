add_library(cuda-lint-plugin-checks MODULE Plugin.cpp)
target_link_libraries(cuda-lint-plugin-checks PRIVATE cudalint-checks cudalint-frontend)
set_target_properties(cuda-lint-plugin-checks PROPERTIES OUTPUT_NAME CudaLintChecks)

add_library(cuda-lint-plugin MODULE Loader.cpp)
target_link_libraries(cuda-lint-plugin PRIVATE cuda-lint-settings ${CMAKE_DL_LIBS})
target_compile_definitions(cuda-lint-plugin PRIVATE
  CLANG_MAJOR="${LLVM_VERSION_MAJOR}"
  CHECKS_LIBRARY="$<TARGET_FILE_NAME:cuda-lint-plugin-checks>")
set_target_properties(cuda-lint-plugin PROPERTIES OUTPUT_NAME CudaLint)
add_dependencies(cuda-lint-plugin cuda-lint-plugin-checks)

install(TARGETS cuda-lint-plugin cuda-lint-plugin-checks
  LIBRARY DESTINATION lib/cuda-lint)
