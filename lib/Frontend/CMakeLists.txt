file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
cuda_lint_library(cudalint-frontend
  SOURCES ${sources}
  USES cudalint-checks cudalint-cuda cudalint-report
  PRECOMPILE <llvm/ADT/StringExtras.h> <llvm/ADT/StringSet.h>
    <llvm/Support/Error.h> <llvm/Support/VirtualFileSystem.h> <map> <set>)
target_compile_definitions(cudalint-frontend PRIVATE
  CUDA_LINT_CLANG_MAJOR="${LLVM_VERSION_MAJOR}"
  CUDA_LINT_LLVM_LIBRARIES="${LLVM_LIBRARY_DIR}")
