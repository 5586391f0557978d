//===- Prelude.h - Precompiles the headers that every unit has ------------===//
//
// These are CUDA's runtime headers and what they take from the C++ library. All
// units with the same flags share them.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_FRONTEND_PRELUDE_H
#define CUDALINT_FRONTEND_PRELUDE_H

#include "Frontend/SourceFiles.h"
#include "Frontend/Unit.h"

namespace clang {
class CompilerInvocation;
} // namespace clang

namespace cudalint {

/// Makes Invocation load the unit's prelude, which is taken from the cache or
/// put there, and returns the file system to parse with. If there can be no
/// precompiled prelude, nothing changes.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
usePrecompiledPrelude(const Unit &Work, llvm::StringRef CacheFolder,
                      SourceFiles &Files,
                      clang::CompilerInvocation &Invocation);

} // namespace cudalint

#endif // CUDALINT_FRONTEND_PRELUDE_H
