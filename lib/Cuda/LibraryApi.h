//===- LibraryApi.h - The standard library as a table ---------------------===//

#ifndef CUDALINT_CUDA_LIBRARYAPI_H
#define CUDALINT_CUDA_LIBRARYAPI_H

#include "llvm/ADT/StringRef.h"

namespace cudalint {

struct LibraryFunction {
  enum class Effect {
    Allocate,
    AllocateInto,
    Free,
    Copy,
    Fill,
    Exit,
    ReadInput,
    Touch,
    /// A template, whose work depends on the types.
    Generic,
  };

  llvm::StringLiteral Name;
  Effect What;
  /// For each argument: 'n' a factor of the size, 'w' memory that is written,
  /// 'r' memory that is read, '-' neither.
  llvm::StringLiteral Roles;

  /// The last role stands for all further arguments.
  char roleOf(size_t Argument) const {
    return Roles[std::min(Argument, Roles.size() - 1)];
  }
};

const LibraryFunction *findLibraryFunction(llvm::StringRef Name);

} // namespace cudalint

#endif // CUDALINT_CUDA_LIBRARYAPI_H
