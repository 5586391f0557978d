//===- TextFile.h - Reads a file as people save it ------------------------===//

#ifndef CUDALINT_SUPPORT_TEXTFILE_H
#define CUDALINT_SUPPORT_TEXTFILE_H

#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <memory>

namespace cudalint {

/// The one place where bytes become text. UTF-16 is turned into UTF-8, and
/// other wide encodings are refused. The rest, and UTF-8's byte-order mark, are
/// kept, so that offsets hold.
llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>>
decodeText(std::unique_ptr<llvm::MemoryBuffer> File);

llvm::StringRef withoutByteOrderMark(llvm::StringRef Text);

/// The decoded text of a regular file.
llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>>
readSource(const llvm::Twine &Path);

/// The same, for a file whose status is at hand.
llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>>
readSource(const llvm::vfs::Status &Status);

/// The text of a database, response file or configuration, without a
/// byte-order mark. The error names the file.
llvm::Expected<std::string> readText(llvm::StringRef Path);

} // namespace cudalint

#endif // CUDALINT_SUPPORT_TEXTFILE_H
