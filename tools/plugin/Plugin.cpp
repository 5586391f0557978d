//===- Plugin.cpp - The root of the library that holds the checks ---------===//

#include "Checks/Base/Module.h"

extern "C" void cudaLintPluginAnchor() { cudalint::linkChecks(); }
