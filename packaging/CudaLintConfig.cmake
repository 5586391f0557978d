# find_package(CudaLint) gives the program CudaLint::cuda-lint and the function
# cuda_lint(). docs/cmake.md describes them.

if(CMAKE_VERSION VERSION_LESS 3.20)
  set(CudaLint_FOUND FALSE)
  set(CudaLint_NOT_FOUND_MESSAGE "CudaLint needs CMake 3.20 or later")
  return()
endif()
cmake_policy(VERSION 3.20)

if(NOT TARGET CudaLint::cuda-lint)
  # /lib may be a link to /usr/lib, so links are resolved before going up.
  get_filename_component(_cuda_lint_here "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
  get_filename_component(_cuda_lint_program "${_cuda_lint_here}/../../../bin/cuda-lint" ABSOLUTE)
  add_executable(CudaLint::cuda-lint IMPORTED GLOBAL)
  set_target_properties(CudaLint::cuda-lint PROPERTIES IMPORTED_LOCATION "${_cuda_lint_program}")
  unset(_cuda_lint_here)
  unset(_cuda_lint_program)
endif()

# cuda_lint(TARGET [ALL] [OPTIONS option...])
function(cuda_lint target)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "ALL" "" "OPTIONS")
  if(DEFINED ARG_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "cuda_lint: unknown argument '${ARG_UNPARSED_ARGUMENTS}'; "
      "the form is cuda_lint(TARGET [ALL] [OPTIONS option...])")
  endif()
  if(NOT TARGET ${target})
    message(FATAL_ERROR "cuda_lint: '${target}' is not a target")
  endif()
  if(NOT CMAKE_GENERATOR MATCHES "Ninja|Makefiles")
    message(FATAL_ERROR "cuda_lint: the generator '${CMAKE_GENERATOR}' writes no "
      "compile_commands.json; use Ninja or Makefiles")
  endif()
  get_target_property(aliased ${target} ALIASED_TARGET)
  if(aliased)
    set(target ${aliased})
  endif()
  get_target_property(type ${target} TYPE)
  get_target_property(imported ${target} IMPORTED)
  if(imported OR type MATCHES "INTERFACE_LIBRARY|UTILITY")
    message(FATAL_ERROR "cuda_lint: '${target}' compiles nothing; name a target that uses it")
  endif()

  set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS ON)
  get_target_property(folder ${target} SOURCE_DIR)
  set(all "")
  if(ARG_ALL)
    set(all ALL)
  endif()
  # Any source may be compiled as CUDA; --affected drops those that are not.
  set(sources "$<FILTER:$<TARGET_PROPERTY:${target},SOURCES>,INCLUDE,\\.([cC][uU]?|cc|cpp|cxx)$>")
  add_custom_target(cuda-lint-${target} ${all}
    COMMAND CudaLint::cuda-lint -p "${CMAKE_BINARY_DIR}" ${ARG_OPTIONS} --affected "${sources}"
    WORKING_DIRECTORY "${folder}"
    COMMENT "Checking ${target} with cuda-lint"
    COMMAND_EXPAND_LISTS VERBATIM USES_TERMINAL)

  if(NOT TARGET cuda-lint)
    add_custom_target(cuda-lint)
  endif()
  add_dependencies(cuda-lint cuda-lint-${target})
endfunction()
