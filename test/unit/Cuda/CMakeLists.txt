cuda_lint_unit_test(cuda-tests
  SOURCES ArchitecturesTest.cpp RecognizersTest.cpp
  USES cudalint-cuda clang-libraries)
target_compile_definitions(cuda-tests PRIVATE
  SHARE_FOLDER="${PROJECT_SOURCE_DIR}/share/cuda-lint")
