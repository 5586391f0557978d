//===- Configuration.h - The checks and options for each file -------------===//

#ifndef CUDALINT_FRONTEND_PROJECT_CONFIGURATION_H
#define CUDALINT_FRONTEND_PROJECT_CONFIGURATION_H

#include "Frontend/Project/KnownNames.h"
#include "clang-tidy/ClangTidyOptions.h"
#include "llvm/Support/Error.h"
#include <optional>
#include <string>
#include <vector>

namespace cudalint {

/// What the command line says, over the .clang-tidy files.
struct Overrides {
  /// From --config or --config-file; it stands in for the nearest file.
  std::optional<clang::tidy::ClangTidyOptions> Config;
  clang::tidy::ClangTidyOptions Options;
  clang::tidy::ClangTidyGlobalOptions Global;
};

/// Parses a configuration in the format of .clang-tidy, called Name in errors.
llvm::Expected<clang::tidy::ClangTidyOptions> parseConfig(llvm::StringRef Text,
                                                          llvm::StringRef Name);

/// The options for File: the defaults, its .clang-tidy files, the overrides.
llvm::Expected<clang::tidy::ClangTidyOptions>
optionsFor(llvm::StringRef File, const Overrides &Given);

/// Fails on a header filter that is no regular expression, and calls it Name.
llvm::Error validateFilter(llvm::StringRef Filter, const llvm::Twine &Name);

/// The installation of PyTorch that the user has named; else empty.
std::string torchPathIn(const clang::tidy::ClangTidyOptions &Options);

/// The architectures in a list with commas; none for "any".
llvm::Expected<std::vector<std::string>> parseTargets(llvm::StringRef List);

} // namespace cudalint

#endif // CUDALINT_FRONTEND_PROJECT_CONFIGURATION_H
