//===- RewritingFileSystem.h - The files as Clang gets to see them --------===//
//
// Every read of a parse goes through here. Nothing on disk is changed.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_FRONTEND_DIALECT_REWRITINGFILESYSTEM_H
#define CUDALINT_FRONTEND_DIALECT_REWRITINGFILESYSTEM_H

#include "Frontend/Flags/Toolkit.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <map>

namespace cudalint {

/// Source with nvcc's syntax made Clang's, at the same size; nothing if that
/// changes nothing. Source must end before a null character.
std::optional<std::string> respellForClang(llvm::StringRef Source);

/// The real file system, with UTF-16 decoded, nvcc's syntax made Clang's,
/// and the toolkit's headers adapted.
class RewritingFileSystem : public llvm::vfs::ProxyFileSystem {
public:
  explicit RewritingFileSystem(const Toolkit &Cuda,
                               std::map<std::string, std::string> Unsaved = {});

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine &Path) override;
  bool exists(const llvm::Twine &Path) override { return bool(status(Path)); }
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine &Path) override;

  /// A text that changes whenever what a parse would see at Path does.
  std::string stateOf(llvm::StringRef Path);

  /// Each path that has been looked at, with its state.
  std::vector<std::pair<std::string, std::string>> statesSeen() const;

  /// Makes Paths the ones that count as looked at, and returns those that did.
  llvm::StringSet<> exchangeSeen(llvm::StringSet<> Paths) {
    return std::exchange(Seen, std::move(Paths));
  }

  /// Lets Edit change what later parses see of a file, but not its size.
  /// Returns what Edit does, which is whether it has changed anything.
  bool edit(llvm::StringRef Path, llvm::function_ref<bool(std::string &)> Edit);

private:
  struct Entry {
    llvm::vfs::Status Status;
    /// Null for a folder.
    std::unique_ptr<llvm::MemoryBuffer> Text;
    /// Of the text as it was read.
    std::string State = "folder";
    bool IsAdapted = false;
  };

  static std::string stateOf(const llvm::ErrorOr<Entry> &Found);
  llvm::ErrorOr<Entry> &lookUp(const llvm::Twine &Path);
  /// Only a parse needs this; checking the cache does not.
  const llvm::ErrorOr<Entry> &adapted(const llvm::Twine &Path);
  llvm::ErrorOr<Entry> load(llvm::StringRef Path);

  Toolkit Cuda;
  /// Texts that stand in for the files at these real paths.
  std::map<std::string, std::string> Unsaved;
  std::string BuiltinHeaders;
  llvm::StringMap<llvm::ErrorOr<Entry>> Entries;
  llvm::StringSet<> Seen;
  /// Texts from before an edit, into which a unit in memory may still point.
  std::vector<std::unique_ptr<llvm::MemoryBuffer>> Retired;
};

} // namespace cudalint

#endif // CUDALINT_FRONTEND_DIALECT_REWRITINGFILESYSTEM_H
