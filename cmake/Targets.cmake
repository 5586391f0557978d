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
