file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
cuda_lint_library(cudalint-execution
  SOURCES ${sources}
  USES cudalint-trace
  PRECOMPILE <clang/AST/ASTContext.h> <clang/AST/Attr.h> <clang/AST/ExprCXX.h>
             <clang/AST/RecordLayout.h> <clang/AST/StmtCXX.h>)
