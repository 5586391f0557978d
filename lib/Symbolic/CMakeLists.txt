cuda_lint_library(cudalint-symbolic
  SOURCES Arithmetic.cpp Network.cpp Path.cpp Search.cpp Smt.cpp Term.cpp
          TermPool.cpp Valuation.cpp
  USES z3-library)
