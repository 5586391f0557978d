//===- ReplaceFile.cpp - Writing a file without the risk of losing it -----===//

#include "Support/ReplaceFile.h"
#include "Support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
namespace fs = llvm::sys::fs;

namespace cudalint {

static std::error_code writeAll(raw_fd_ostream &OS, StringRef Bytes) {
  OS << Bytes;
  OS.flush();
  std::error_code Failure = OS.error();
  OS.clear_error();
  return Failure;
}

bool isReadOnly(StringRef Path) {
  const ErrorOr<fs::perms> Mode = fs::getPermissions(Path);
  return Mode && (!(*Mode & fs::all_write) || !fs::can_write(Path));
}

static Error replace(const std::string &Path, StringRef Bytes) {
  // A rename would replace it all the same.
  if (isReadOnly(Path))
    return createStringError("it is read-only");
  fs::file_status Old;
  bool Exists = !fs::status(Path, Old);
  // A device or a pipe is written to, never renamed over.
  if (Exists && !fs::is_regular_file(Old)) {
    std::error_code Failure;
    raw_fd_ostream OS(Path, Failure);
    return errorCodeToError(Failure ? Failure : writeAll(OS, Bytes));
  }

  // TempFile would fill in each '%' of a folder's name too.
  std::string Temporary;
  int Descriptor = -1;
  std::error_code Failure;
  do {
    Temporary = Path + "." + utohexstr(sys::Process::GetRandomNumber());
    Failure = fs::openFileForWrite(Temporary, Descriptor, fs::CD_CreateNew);
  } while (Failure == std::errc::file_exists);
  if (Failure)
    return errorCodeToError(Failure);
  FileRemover Remover(Temporary);

  raw_fd_ostream OS(Descriptor, /*shouldClose=*/true);
  if (Exists) {
    // Only root may give a file away; for others the owner is the writer.
    std::ignore =
        fs::changeFileOwnership(Descriptor, Old.getUser(), Old.getGroup());
    Failure = fs::setPermissions(Descriptor, Old.permissions());
  }
  if (!Failure)
    Failure = writeAll(OS, Bytes);
  return errorCodeToError(Failure ? Failure : fs::rename(Temporary, Path));
}

Error replaceFile(StringRef Path, StringRef Bytes) {
  if (Error Failure = replace(realPath(Path), Bytes))
    return createStringError("cannot write '" + Path +
                             "': " + toString(std::move(Failure)));
  return Error::success();
}

} // namespace cudalint
