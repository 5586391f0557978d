# A project whose nvcc commands have what stock Clang trips over.
cmake_minimum_required(VERSION 3.20)
project(demo LANGUAGES CXX CUDA)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(TARGETS "80;86" CACHE STRING "The GPUs to build for")
set(SIZES small CACHE STRING "The folder of sizes.h")

add_executable(demo src/main.cpp src/scale.cu src/uses_header.cu)
target_include_directories(demo PRIVATE include ${SIZES})
target_compile_features(demo PRIVATE cuda_std_17)
set_target_properties(demo PROPERTIES CUDA_ARCHITECTURES "${TARGETS}")
target_compile_options(demo PRIVATE -Wall "$<$<COMPILE_LANGUAGE:CUDA>:-lineinfo;\
--expt-relaxed-constexpr;-Xcompiler=-fPIC,-DFACTOR=2;SHELL:-Werror all-warnings>")
