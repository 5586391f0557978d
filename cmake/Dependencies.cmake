# Finds LLVM and Clang 22, clang-tidy's library and Z3.
#
# Clang's own package file is not used: Debian's refuses to load unless every
# Clang tool and gRPC are installed.

find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22)

add_library(llvm-headers INTERFACE)
target_include_directories(llvm-headers SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})

find_library(CLANG_CPP_LIBRARY clang-cpp HINTS ${LLVM_LIBRARY_DIR} REQUIRED)
find_library(CLANG_TIDY_LIBRARY clangTidy HINTS ${LLVM_LIBRARY_DIR} REQUIRED)
add_library(clang-libraries INTERFACE)
target_link_libraries(clang-libraries INTERFACE
  ${CLANG_TIDY_LIBRARY} ${CLANG_CPP_LIBRARY} LLVM)

# The same from archives, where there are any. Loading the shared libraries takes
# longer than answering from the cache does.
find_library(ZLIB_RUNTIME NAMES z libz.so.1 HINTS ${LLVM_LIBRARY_DIR})
find_library(ZSTD_RUNTIME NAMES zstd libzstd.so.1 HINTS ${LLVM_LIBRARY_DIR})
add_library(clang-archives INTERFACE)
if(CUDA_LINT_STATIC_CLANG AND ZLIB_RUNTIME AND ZSTD_RUNTIME
    AND EXISTS ${LLVM_LIBRARY_DIR}/libclangSema.a
    AND EXISTS ${LLVM_LIBRARY_DIR}/libLLVMSupport.a)
  file(GLOB archives ${LLVM_LIBRARY_DIR}/libclang[A-Z]*.a ${LLVM_LIBRARY_DIR}/libLLVM*.a)
  target_link_libraries(clang-archives INTERFACE
    -Wl,--gc-sections,--start-group ${archives} -Wl,--end-group
    ${ZLIB_RUNTIME} ${ZSTD_RUNTIME} z3-library ${CMAKE_DL_LIBS} -pthread -lrt)
else()
  target_link_libraries(clang-archives INTERFACE clang-libraries)
endif()

find_path(Z3_INCLUDE_DIR z3.h HINTS ${LLVM_INSTALL_PREFIX}/include REQUIRED)
find_library(Z3_LIBRARY z3 HINTS ${LLVM_LIBRARY_DIR} REQUIRED)
add_library(z3-library INTERFACE)
target_include_directories(z3-library SYSTEM INTERFACE ${Z3_INCLUDE_DIR})
target_link_libraries(z3-library INTERFACE ${Z3_LIBRARY})
