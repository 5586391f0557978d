cuda_lint_unit_test(faults-tests
  SOURCES InterpreterTest.cpp JudgeTest.cpp
  USES cudalint-faults cudalint-execution clang-libraries)
target_compile_definitions(faults-tests PRIVATE
  SHARE_FOLDER="${PROJECT_SOURCE_DIR}/share/cuda-lint")
