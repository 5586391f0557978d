//===- Plugin.cpp - The root of the library that clang-tidy loads ---------===//

#include "Checks/Module.h"

extern "C" void cudaLintPluginAnchor() { cudalint::linkChecks(); }
