add_executable(cuda-lint CommandLine.cpp Console.cpp Init.cpp Main.cpp
  Output.cpp ReportFlags.cpp Reports.cpp Statistics.cpp)
target_link_libraries(cuda-lint PRIVATE cudalint-setup clang-archives)
target_compile_definitions(cuda-lint PRIVATE
  CUDA_LINT_VERSION="${PROJECT_VERSION}")

# The program finds its headers relative to itself, so the build folder needs
# them too.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/share/cuda-lint
  ${PROJECT_BINARY_DIR}/share/cuda-lint SYMBOLIC)

set_target_properties(cuda-lint PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS cuda-lint RUNTIME DESTINATION bin)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/share/cuda-lint DESTINATION share)
