//===- CheckingMacro.h - Finds the macro that checks CUDA's statuses ------===//

#ifndef CUDALINT_SETUP_CHECKINGMACRO_H
#define CUDALINT_SETUP_CHECKINGMACRO_H

#include "llvm/ADT/ArrayRef.h"
#include <string>

namespace cudalint {

/// The macro that Files most often put around a call of the runtime, or else
/// one that they define for that; empty if there is none.
std::string findCheckingMacro(llvm::ArrayRef<std::string> Files);

} // namespace cudalint

#endif // CUDALINT_SETUP_CHECKINGMACRO_H
