add_executable(describe-headers DescribeHeaders.cpp)
target_link_libraries(describe-headers PRIVATE cuda-lint-settings clang-libraries)
# It runs for a second, and optimising it would take ten.
target_compile_options(describe-headers PRIVATE -O0)
set_target_properties(describe-headers PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test/bin)
