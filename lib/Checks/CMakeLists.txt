# Each NameCheck.cpp is the check cuda-name; Checks.def lists them for Module.cpp.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
set(rows "")
foreach(source ${sources})
  get_filename_component(class ${source} NAME_WE)
  if(NOT source MATCHES "/Base/[^/]*$" AND class MATCHES "^(.+)Check$")
    string(REGEX REPLACE "([A-Z])" "-\\1" name ${CMAKE_MATCH_1})
    string(TOLOWER "cuda${name}" name)
    string(APPEND rows "CHECK(\"${name}\", ${class})\n")
  endif()
endforeach()
file(CONFIGURE OUTPUT Checks.def CONTENT "${rows}")

cuda_lint_library(cudalint-checks
  SOURCES ${sources}
  USES cudalint-execution cudalint-faults
  PRECOMPILE <clang-tidy/ClangTidyCheck.h>)
target_include_directories(cudalint-checks PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
