//===- Loader.cpp - The library that clang-tidy loads ---------------------===//
//
// The checks need symbols of one version of Clang, and loading them into
// another fails with no more than a symbol's name. This library needs none, so
// it can look at the version first, and then load the checks from beside
// itself.
//
//===----------------------------------------------------------------------===//

#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>
#include <string>

/// Null if the program does not export the function.
template <typename Function> static Function *exported(const char *Name) {
  return reinterpret_cast<Function *>(dlsym(RTLD_DEFAULT, Name));
}

/// Empty if the program does not tell.
static std::string hostVersion() {
  auto *Describe =
      exported<std::string()>("_ZN5clang19getClangFullVersionB5cxx11Ev");
  std::string Text = Describe ? Describe() : "", Before = "version ";
  size_t At = Text.find(Before);
  if (At == std::string::npos)
    return "";
  Text.erase(0, At + Before.size());
  return Text.substr(0, Text.find('.'));
}

/// Going on without the checks would call every file clean.
[[noreturn]] static void refuse(const std::string &Why) {
  std::fprintf(stderr,
               "cuda-lint: error: the plugin needs clang-tidy " CLANG_MAJOR
               ", but %s\ncuda-lint: note: run clang-tidy-" CLANG_MAJOR
               ", or cuda-lint itself, which takes clang-tidy's options\n",
               Why.c_str());
  std::_Exit(2);
}

[[gnu::constructor]] static void loadChecks() {
  std::string Version = hostVersion();
  if (!Version.empty() && Version != CLANG_MAJOR)
    refuse("this is version " + Version);
  if (!dlopen("$ORIGIN/" CHECKS_LIBRARY, RTLD_NOW))
    refuse(std::string("this program cannot load the checks: ") + dlerror());
}
