//===- HostMacros.h - The macros that the host compiler's flags define ----===//
//
// nvcc has the host compiler preprocess the device's code too, so a unit sees
// them on both sides. The flags themselves would mean nothing to a parse for
// the GPU, or be refused.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_FRONTEND_FLAGS_HOSTMACROS_H
#define CUDALINT_FRONTEND_FLAGS_HOSTMACROS_H

#include <string>
#include <vector>

namespace llvm::opt {
class ArgList;
} // namespace llvm::opt

namespace cudalint {

/// -D and -U flags, such as -D__AVX2__=1 for -mavx2, for a command of Clang's
/// or GCC's.
std::vector<std::string> hostMacrosOf(const llvm::opt::ArgList &Command);

} // namespace cudalint

#endif // CUDALINT_FRONTEND_FLAGS_HOSTMACROS_H
