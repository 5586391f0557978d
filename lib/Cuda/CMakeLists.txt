cuda_lint_library(cudalint-cuda
  SOURCES Architectures.cpp HostUses.cpp LibraryApi.cpp Program.cpp
    Recognizers.cpp RemovedApi.cpp RemovedUses.cpp RuntimeApi.cpp)
