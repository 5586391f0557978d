//===- CallArguments.h - Whether a call passes any size -------------------===//

#ifndef CUDALINT_FRONTEND_PROJECT_CALLARGUMENTS_H
#define CUDALINT_FRONTEND_PROJECT_CALLARGUMENTS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace cudalint {

/// Reads tokens alone. Before is the caller's body up to the call, and Call
/// begins with the callee's name. An argument is free if it goes back to a
/// member, an element or a function's result, and no other is the same.
bool passesFreeSizes(llvm::StringRef Before, llvm::StringRef Call,
                     llvm::ArrayRef<unsigned> Parameters);

} // namespace cudalint

#endif // CUDALINT_FRONTEND_PROJECT_CALLARGUMENTS_H
