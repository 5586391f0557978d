//===- Diagnostics.h - Turns clang-tidy's diagnostics into findings -------===//

#ifndef CUDALINT_FRONTEND_PARSE_DIAGNOSTICS_H
#define CUDALINT_FRONTEND_PARSE_DIAGNOSTICS_H

#include "Report/Finding.h"
#include "llvm/ADT/ArrayRef.h"

namespace clang::tidy {
struct ClangTidyError;
} // namespace clang::tidy

namespace llvm::vfs {
class FileSystem;
} // namespace llvm::vfs

namespace cudalint {

/// Adds the diagnostics to Result, and sets its failure if the compiler gave an
/// error. Files is what the parse read.
void recordDiagnostics(llvm::ArrayRef<clang::tidy::ClangTidyError> Diagnostics,
                       llvm::vfs::FileSystem &Files, UnitResult &Result);

} // namespace cudalint

#endif // CUDALINT_FRONTEND_PARSE_DIAGNOSTICS_H
