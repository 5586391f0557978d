cuda_lint_library(cudalint-setup
  SOURCES CheckingMacro.cpp ConfigFiles.cpp Setup.cpp StockFlags.cpp YamlText.cpp
  USES cudalint-frontend)
