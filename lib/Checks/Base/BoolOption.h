//===- BoolOption.h - Reads an option that is true or false ---------------===//
//
// clang-tidy's own getters for bool are templates, to which GCC and Clang give
// different symbols, and clang-tidy may have been built by the other compiler.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_CHECKS_BASE_BOOLOPTION_H
#define CUDALINT_CHECKS_BASE_BOOLOPTION_H

#include "clang-tidy/ClangTidyDiagnosticConsumer.h"
#include "llvm/Support/YAMLParser.h"

namespace cudalint {

/// The value of the option Name, which was given as Text; false if it was not.
/// As for clang-tidy, a number other than 0 is true.
inline bool readBoolOption(llvm::StringRef Name,
                           std::optional<llvm::StringRef> Text,
                           clang::tidy::ClangTidyContext &Context) {
  long long Number = 0;
  if (!Text || !Text->getAsInteger(10, Number))
    return Number != 0;
  const std::optional<bool> Value = llvm::yaml::parseBool(*Text);
  if (!Value)
    Context.configurationDiag(
        "invalid configuration value '%0' for option '%1'; expected a bool")
        << *Text << Name;
  return Value.value_or(false);
}

} // namespace cudalint

#endif // CUDALINT_CHECKS_BASE_BOOLOPTION_H
