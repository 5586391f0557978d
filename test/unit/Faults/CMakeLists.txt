cuda_lint_unit_test(faults-tests
  SOURCES InterpreterTest.cpp JudgeTest.cpp
  USES cudalint-faults cudalint-execution clang-libraries)
target_compile_definitions(faults-tests PRIVATE
  RESOURCE_FOLDER="${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}"
  SHARE_FOLDER="${PROJECT_SOURCE_DIR}/share/cuda-lint")
