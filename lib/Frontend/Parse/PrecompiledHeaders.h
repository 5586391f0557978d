//===- PrecompiledHeaders.h - Precompiles the headers that units share ----===//
//
// The lowest layer, the prelude, is CUDA's runtime headers and what they take
// from the C++ library; all units with the same flags share it. On top of it
// lie a unit's library headers, shared by the units that include the same.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_FRONTEND_PARSE_PRECOMPILEDHEADERS_H
#define CUDALINT_FRONTEND_PARSE_PRECOMPILEDHEADERS_H

#include "Frontend/Dialect/RewritingFileSystem.h"
#include "Frontend/Parse/SkippedBodies.h"
#include "Frontend/Project/Unit.h"

namespace clang {
class CompilerInvocation;
} // namespace clang

namespace cudalint {

struct Precompiling {
  llvm::StringRef CacheFolder;
  Skipping Mode;
  llvm::ArrayRef<std::string> Libraries;
};

/// Makes Invocation load the unit's layers, which are taken from the cache or
/// put there, and returns the file system to parse with. A layer that cannot be
/// made is read as text.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
usePrecompiledHeaders(const Unit &Work, const Precompiling &How,
                      RewritingFileSystem &Files,
                      clang::CompilerInvocation &Invocation);

} // namespace cudalint

#endif // CUDALINT_FRONTEND_PARSE_PRECOMPILEDHEADERS_H
