//===- SourceFiles.h - The files as Clang gets to see them ----------------===//
//
// Every read of a parse goes through here. Nothing on disk is changed.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_FRONTEND_SOURCEFILES_H
#define CUDALINT_FRONTEND_SOURCEFILES_H

#include "Frontend/Toolkit.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace cudalint {

/// The real file system, with UTF-16 decoded, the brackets of launches joined,
/// and the toolkit's headers adapted.
class SourceFiles : public llvm::vfs::ProxyFileSystem {
public:
  explicit SourceFiles(const Toolkit &Cuda);

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine &Path) override;
  bool exists(const llvm::Twine &Path) override { return bool(status(Path)); }
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine &Path) override;

private:
  struct Entry {
    llvm::vfs::Status Status;
    /// Null for a folder.
    std::unique_ptr<llvm::MemoryBuffer> Text;
  };

  const llvm::ErrorOr<Entry> &lookUp(const llvm::Twine &Path);
  llvm::ErrorOr<Entry> load(llvm::StringRef Path);

  Toolkit Cuda;
  std::string BuiltinHeaders;
  llvm::StringMap<llvm::ErrorOr<Entry>> Entries;
};

} // namespace cudalint

#endif // CUDALINT_FRONTEND_SOURCEFILES_H
