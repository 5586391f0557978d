//===- HostUses.h - Host code that names a device variable ----------------===//
//
// The host has only a shadow of a `__device__` or `__constant__` variable. This
// finds the misuses that one expression shows, whether or not any path reaches
// it.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_CUDA_HOSTUSES_H
#define CUDALINT_CUDA_HOSTUSES_H

#include "Cuda/Program.h"

namespace cudalint {

struct HostUse {
  enum class Kind {
    /// A kernel is given the shadow's value, or its address.
    PassedValue,
    PassedAddress,
    Read,
    Write,
    /// A copy or a fill of the runtime is given the shadow's address.
    Transfer,
    /// A symbol function is given a pointer or a string, not the variable.
    PointerAsSymbol,
    StringAsSymbol,
  };
  Kind Does;
  /// Null where a symbol function is given something that names none.
  const clang::VarDecl *Variable;
  /// The variable's name or the string; for an indirect use, the operation.
  const clang::Stmt *At;
  /// The launch, the call or the assignment.
  const clang::Stmt *Operation;
  const clang::FunctionDecl *Owner;
  /// The value that is read goes into a variable or to the user's function.
  bool IsKept = false;

  bool isPassed() const {
    return Does == Kind::PassedValue || Does == Kind::PassedAddress;
  }
};

/// The device variable that S names outside `sizeof` and its kin, or null.
const clang::VarDecl *deviceVariableNamedBy(const clang::Stmt *S);

/// Whether the host gets the right value from V: a constant, or an empty
/// object.
bool hasKnownValue(const clang::VarDecl *V);

std::vector<HostUse> findHostUses(const Program &Code);

} // namespace cudalint

#endif // CUDALINT_CUDA_HOSTUSES_H
