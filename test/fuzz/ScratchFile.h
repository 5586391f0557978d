//===- ScratchFile.h - A file for input that is read by path --------------===//

#ifndef CUDALINT_FUZZ_SCRATCHFILE_H
#define CUDALINT_FUZZ_SCRATCHFILE_H

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/raw_ostream.h"

namespace cudalint {

/// The one file, "input", in a folder of its own.
class ScratchFile {
public:
  ScratchFile() {
    llvm::cantFail(llvm::errorCodeToError(
        llvm::sys::fs::createUniqueDirectory("cuda-lint-fuzz", Folder)));
  }
  ~ScratchFile() { std::ignore = llvm::sys::fs::remove_directories(Folder); }

  llvm::StringRef folder() const { return Folder; }

  /// Returns the file's path.
  std::string write(llvm::StringRef Text) const {
    std::string Path = (Folder + "/input").str();
    std::error_code Failure;
    llvm::raw_fd_ostream(Path, Failure) << Text;
    llvm::cantFail(llvm::errorCodeToError(Failure));
    return Path;
  }

private:
  llvm::SmallString<128> Folder;
};

/// An input in which no path can lead out of the scratch folder.
inline std::string withoutSlashes(std::string Text) {
  llvm::replace(Text, '/', '_');
  return Text;
}

} // namespace cudalint

#endif // CUDALINT_FUZZ_SCRATCHFILE_H
