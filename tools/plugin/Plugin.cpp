//===- Plugin.cpp - The root of the library that holds the checks ---------===//

#include "Checks/Base/Module.h"
#include "Frontend/Dialect/DialectPlugin.h"

extern "C" void cudaLintPluginAnchor() {
  cudalint::linkChecks();
  cudalint::linkDialect();
}
