# The settings that all of the project's targets share.

add_library(cuda-lint-settings INTERFACE)
target_include_directories(cuda-lint-settings INTERFACE ${PROJECT_SOURCE_DIR}/lib)
target_link_libraries(cuda-lint-settings INTERFACE llvm-headers)
target_compile_options(cuda-lint-settings INTERFACE
  -fno-exceptions -fvisibility-inlines-hidden -Wall -Wextra
  $<$<BOOL:${CUDA_LINT_WERROR}>:-Werror>)

# cuda_lint_library(NAME SOURCES file... [USES library...] [PRECOMPILE header...])
#
# A library never links LLVM itself: the plugin takes LLVM's symbols from the
# clang-tidy that loads it, and each program links clang-libraries or
# clang-archives.
function(cuda_lint_library name)
  cmake_parse_arguments(ARG "" "" "SOURCES;USES;PRECOMPILE" ${ARGN})
  add_library(${name} STATIC ${ARG_SOURCES})
  target_link_libraries(${name} PUBLIC cuda-lint-settings ${ARG_USES})
  if(ARG_PRECOMPILE)
    target_precompile_headers(${name} PRIVATE ${ARG_PRECOMPILE})
  endif()
endfunction()

# Adds BoolOptions.cpp to a library, if clang-tidy is the other compiler's work.
function(cuda_lint_bridge_compilers name)
  file(STRINGS ${CLANG_TIDY_LIBRARY} by_gcc LIMIT_COUNT 1
    REGEX "OptionsView3getIbEENSt9enable_ifIX13is_integral_v")
  if((by_gcc AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
      OR (NOT by_gcc AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU"))
    target_sources(${name} PRIVATE ${PROJECT_SOURCE_DIR}/cmake/BoolOptions.cpp)
  endif()
endfunction()
