//===- ReplaceFile.h - Writing a file without the risk of losing it -------===//

#ifndef CUDALINT_SUPPORT_REPLACEFILE_H
#define CUDALINT_SUPPORT_REPLACEFILE_H

#include "llvm/Support/Error.h"

namespace cudalint {

/// Whether a file exists and may not be written. Root could write any file, but
/// keeps to the mode here.
bool isReadOnly(llvm::StringRef Path);

/// Gives the file at Path these bytes, or leaves it whole. A file that exists
/// keeps its mode, and the symbolic links that lead to it. One that is
/// read-only is an error.
llvm::Error replaceFile(llvm::StringRef Path, llvm::StringRef Bytes);

} // namespace cudalint

#endif // CUDALINT_SUPPORT_REPLACEFILE_H
