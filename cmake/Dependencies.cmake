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

find_path(Z3_INCLUDE_DIR z3.h HINTS ${LLVM_INSTALL_PREFIX}/include REQUIRED)
find_library(Z3_LIBRARY z3 HINTS ${LLVM_LIBRARY_DIR} REQUIRED)
add_library(z3-library INTERFACE)
target_include_directories(z3-library SYSTEM INTERFACE ${Z3_INCLUDE_DIR})
target_link_libraries(z3-library INTERFACE ${Z3_LIBRARY})
