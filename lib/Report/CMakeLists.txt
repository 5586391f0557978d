cuda_lint_library(cudalint-report
  SOURCES Fixes.cpp Merge.cpp Paths.cpp Printable.cpp ReplaceFile.cpp
    SourceText.cpp Text.cpp
  PRECOMPILE <llvm/ADT/StringExtras.h> <llvm/Support/JSON.h> <map>)
