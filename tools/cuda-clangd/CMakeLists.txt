# Not every distribution of LLVM has clangd's libraries.
find_library(CLANGD_MAIN_LIBRARY clangdMain PATHS ${LLVM_LIBRARY_DIR} NO_DEFAULT_PATH)
if(NOT CLANGD_MAIN_LIBRARY)
  message(STATUS "No libclangdMain in ${LLVM_LIBRARY_DIR}: cuda-clangd is left out")
  return()
endif()

file(GLOB tidy_modules ${LLVM_LIBRARY_DIR}/libclangTidy*Module.a)
add_executable(cuda-clangd Commands.cpp Files.cpp Main.cpp Parse.cpp)
target_link_libraries(cuda-clangd PRIVATE
  cudalint-setup ${CLANGD_MAIN_LIBRARY}
  # Nothing refers to the refactorings, which register themselves.
  -Wl,--whole-archive ${LLVM_LIBRARY_DIR}/libclangDaemonTweaks.a -Wl,--no-whole-archive
  -Wl,--start-group
  ${LLVM_LIBRARY_DIR}/libclangDaemon.a ${LLVM_LIBRARY_DIR}/libclangdSupport.a
  ${LLVM_LIBRARY_DIR}/libclangIncludeCleaner.a ${LLVM_LIBRARY_DIR}/libclangTidyUtils.a
  ${LLVM_LIBRARY_DIR}/libclangQuery.a ${tidy_modules}
  -Wl,--end-group
  clang-libraries)
# Main.cpp says why.
target_link_options(cuda-clangd PRIVATE
  LINKER:--wrap=_ZN4llvm3vfs24createPhysicalFileSystemEv
  LINKER:--wrap=_ZN5clang16createInvocationEN4llvm8ArrayRefIPKcEENS_23CreateInvocationOptionsE)

set_target_properties(cuda-clangd PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS cuda-clangd RUNTIME DESTINATION bin)
