//===- Outline.h - A file's functions and macros, from its tokens ---------===//
//
// Host code in C and C++ files is never parsed, and often has no command. Its
// tokens still tell who calls whom, and in which order. Conditions are not
// evaluated and overloads not told apart, so an outline may serve to withdraw a
// finding, never to make one.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_FRONTEND_PROJECT_OUTLINE_H
#define CUDALINT_FRONTEND_PROJECT_OUTLINE_H

#include "llvm/ADT/StringRef.h"
#include <vector>

namespace cudalint {

struct Definition {
  enum class Sort { Function, Prototype, Macro };
  Sort Kind;
  llvm::StringRef Name;
  /// The identifiers in the body, in order, but for a `cudaGetLastError`
  /// whose result is dropped.
  std::vector<llvm::StringRef> Mentions = {};
};

/// What is defined or declared outside functions. Every name is a part of
/// Source, which must end before a null character.
std::vector<Definition> outlineOf(llvm::StringRef Source);

} // namespace cudalint

#endif // CUDALINT_FRONTEND_PROJECT_OUTLINE_H
