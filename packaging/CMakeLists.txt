# What is installed beside the programs, and the Debian package of it all.
#
# The folders are fixed, since the programs find their files relative to
# themselves.

set(manual ${PROJECT_BINARY_DIR}/share/man/man1/cuda-lint.1)
add_custom_command(OUTPUT ${manual}
  COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:cuda-lint>
    -DVERSION=${PROJECT_VERSION} -DOUTPUT=${manual}
    -P ${CMAKE_CURRENT_SOURCE_DIR}/WriteManual.cmake
  DEPENDS cuda-lint WriteManual.cmake cuda-lint.1.in
  VERBATIM)
add_custom_target(manual ALL DEPENDS ${manual})
install(FILES ${manual} DESTINATION share/man/man1)
if(TARGET cuda-clangd)
  install(FILES cuda-clangd.1 DESTINATION share/man/man1)
endif()

install(FILES completion/cuda-lint.bash
  DESTINATION share/bash-completion/completions RENAME cuda-lint)
install(FILES completion/cuda-lint.zsh
  DESTINATION share/zsh/site-functions RENAME _cuda-lint)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION share/doc/cuda-lint)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION share/doc/cuda-lint)

include(CMakePackageConfigHelpers)
set(cmake_package ${PROJECT_BINARY_DIR}/lib/cmake/CudaLint)
configure_file(CudaLintConfig.cmake ${cmake_package}/CudaLintConfig.cmake COPYONLY)
write_basic_package_version_file(${cmake_package}/CudaLintConfigVersion.cmake
  COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(DIRECTORY ${cmake_package} DESTINATION lib/cmake)

set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The cuda-lint authors" CACHE STRING
  "The maintainer that the Debian package names")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "${PROJECT_DESCRIPTION}")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "cuda-lint follows a program from its allocations through each launch into
the kernel, and names the values with which it fails. It needs neither a GPU
nor a CUDA toolkit. A plugin runs the same checks in clang-tidy.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_RELEASE 1)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# A parse reads Clang's own headers and those of the C and C++ libraries.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
  "libclang-common-${LLVM_VERSION_MAJOR}-dev, libc6-dev, libstdc++-12-dev | libstdc++-dev")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "clang-tidy-${LLVM_VERSION_MAJOR}, pre-commit")
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/DebianLayout.cmake)
include(CPack)
