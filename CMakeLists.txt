cmake_minimum_required(VERSION 3.20)
project(cuda-lint VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "Finds CUDA launch and indexing mistakes")

option(CUDA_LINT_WERROR "Treat compiler warnings as errors" OFF)
option(CUDA_LINT_STATIC_CLANG "Link Clang into cuda-lint, which then starts faster" ON)
option(CUDA_LINT_SANITIZE "Build the engine with ASan and UBSan" OFF)
option(CUDA_LINT_TESTS "Build the tests" ON)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# The build folder has the layout of an installed tree.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/cuda-lint)

include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)

add_subdirectory(lib)
add_subdirectory(tools/plugin)
add_subdirectory(tools/cuda-clangd)
add_subdirectory(tools/cuda-lint)
add_subdirectory(packaging)
if(CUDA_LINT_TESTS)
  add_subdirectory(test)
endif()
