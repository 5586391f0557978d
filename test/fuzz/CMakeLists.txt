# libFuzzer targets for the project's own parsers. They need Clang, and are
# built only by the target "fuzzers". Each compiles the code under test again,
# with coverage and sanitizers, and takes the rest from the libraries.
add_custom_target(fuzzers)

function(cuda_lint_fuzzer name driver)
  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/lib/)
  add_executable(${name} EXCLUDE_FROM_ALL ${driver} ${ARGN})
  target_link_libraries(${name} PRIVATE cudalint-setup clang-libraries)
  set(flags -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
  target_compile_options(${name} PRIVATE ${flags})
  target_link_options(${name} PRIVATE ${flags})
  set_target_properties(${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test/fuzz)
  add_dependencies(fuzzers ${name})
endfunction()

cuda_lint_fuzzer(fuzz-baseline FuzzBaseline.cpp
  Report/Baseline.cpp Report/JsonFile.cpp)
cuda_lint_fuzzer(fuzz-command FuzzCommand.cpp
  Frontend/Flags/BuildFlags.cpp Frontend/Flags/NvccCommand.cpp Frontend/Flags/NvccOptions.cpp
  Frontend/Project/CompilerCalls.cpp Frontend/Project/ShellWords.cpp)
cuda_lint_fuzzer(fuzz-config FuzzConfig.cpp Setup/ConfigFiles.cpp Setup/YamlText.cpp)
cuda_lint_fuzzer(fuzz-report FuzzReport.cpp
  Report/Html.cpp Report/Json.cpp Report/Merge.cpp
  Support/SourceText.cpp Report/Svg.cpp Report/Text.cpp)
cuda_lint_fuzzer(fuzz-outcome FuzzOutcome.cpp Frontend/Run/OutcomeCodec.cpp)
cuda_lint_fuzzer(fuzz-source FuzzSource.cpp
  Frontend/Dialect/ErrorRecovery.cpp Frontend/Dialect/InlineAssembly.cpp Frontend/Dialect/LaunchBrackets.cpp
  Frontend/Dialect/RawTokens.cpp Frontend/Dialect/RemovedFields.cpp)
