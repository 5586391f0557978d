file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
cuda_lint_library(cudalint-faults
  SOURCES ${sources}
  USES cudalint-trace
  PRECOMPILE <clang/AST/Expr.h> <llvm/ADT/MapVector.h> <llvm/ADT/SetVector.h>
    <deque> <functional> <map> <set>)
