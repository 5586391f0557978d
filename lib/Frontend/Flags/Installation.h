//===- Installation.h - Where the program's own files are -----------------===//

#ifndef CUDALINT_FRONTEND_FLAGS_INSTALLATION_H
#define CUDALINT_FRONTEND_FLAGS_INSTALLATION_H

#include <string>

namespace cudalint {

/// The folder that holds the stand-in and compatibility headers.
std::string shareFolder();

/// The library that stock clang-tidy loads.
std::string pluginPath();

/// Clang's resource folder, which holds its built-in headers.
std::string resourceFolder();

/// The running executable.
std::string programPath();

} // namespace cudalint

#endif // CUDALINT_FRONTEND_FLAGS_INSTALLATION_H
