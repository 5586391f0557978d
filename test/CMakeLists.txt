add_subdirectory(unit)
add_subdirectory(Standin)
add_subdirectory(fuzz)

find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_program(LIT_PROGRAM lit HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)
set(CUDA_LINT_LIT_ARGS "-sv" CACHE STRING "Arguments for lit, as a CMake list")
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
configure_file(.clang-tidy .clang-tidy COPYONLY)

add_custom_target(check-lit
  COMMAND ${LIT_PROGRAM} ${CUDA_LINT_LIT_ARGS} ${CMAKE_CURRENT_BINARY_DIR}
  DEPENDS cuda-lint cuda-lint-plugin manual describe-headers
  USES_TERMINAL)
if(TARGET cuda-clangd)
  add_dependencies(check-lit cuda-clangd)
endif()

get_property(unit_tests GLOBAL PROPERTY CUDA_LINT_UNIT_TESTS)
add_custom_target(check-unit DEPENDS ${unit_tests})
foreach(unit_test ${unit_tests})
  add_custom_command(TARGET check-unit POST_BUILD
    COMMAND ${unit_test} --gtest_brief=1)
endforeach()

add_custom_target(check)
add_dependencies(check check-lit check-unit)
