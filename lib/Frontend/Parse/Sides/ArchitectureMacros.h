//===- ArchitectureMacros.h - Notes the uses of __CUDA_ARCH__ -------------===//

#ifndef CUDALINT_FRONTEND_PARSE_SIDES_ARCHITECTUREMACROS_H
#define CUDALINT_FRONTEND_PARSE_SIDES_ARCHITECTUREMACROS_H

#include "Frontend/Parse/Sides/SourceSpans.h"
#include "llvm/ADT/StringRef.h"

namespace clang {
class Preprocessor;
} // namespace clang

namespace cudalint {

/// What the user's files have asked the preprocessor.
struct MacroUses {
  /// Whether they have used `__CUDA_ARCH__` or one of its kin at all.
  bool AsksArchitecture = false;
  /// The numbers that those stood for.
  std::map<std::string, std::string> Architecture;
  /// The `#define` of each macro of a system header that a condition has read.
  std::map<std::string, std::string> OfLibraries;
};

/// Whether a library's macro of this name picks code by side or by target.
bool dispatchesOnTarget(llvm::StringRef Name);

void recordMacroUses(clang::Preprocessor &PP, MacroUses &Uses);

/// Makes a parse of the host's side see device code as the device does: the
/// macros of the architecture are defined between the braces of each body.
struct DeviceBodies {
  std::map<std::string, std::string> Macros;
  /// From each body's opening brace to its closing one.
  std::map<FileOffset, FileOffset> Braces;

  /// This must outlive PP.
  void applyTo(clang::Preprocessor &PP) const;
};

} // namespace cudalint

#endif // CUDALINT_FRONTEND_PARSE_SIDES_ARCHITECTUREMACROS_H
