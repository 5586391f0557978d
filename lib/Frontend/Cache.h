//===- Cache.h - Keeps what a parse made while its files last -------------===//
//
// An entry records every path that its parse looked at, also those where
// nothing was, so a new header that hides an old one is noticed. The cache only
// saves time: whatever goes wrong with it is a miss.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_FRONTEND_CACHE_H
#define CUDALINT_FRONTEND_CACHE_H

#include "Frontend/SourceFiles.h"
#include "llvm/ADT/ArrayRef.h"

namespace cudalint {

/// The folder to use without --cache-dir; empty if the user has none.
std::string defaultCacheFolder();

/// Removes the least used entries once the folder has grown too large.
void pruneCacheFolder(llvm::StringRef Folder);

class CacheEntry {
public:
  /// Key is all that the content depends on, but for files and this program.
  CacheEntry(llvm::StringRef Folder, llvm::ArrayRef<std::string> Key);

  /// Null on a miss.
  std::unique_ptr<llvm::MemoryBuffer> load(SourceFiles &Files) const;

  /// Whether there is any point in making content.
  bool isWritable() const;

  /// Content holds for as long as all that Files has seen stays the same.
  void store(llvm::StringRef Content, const SourceFiles &Files) const;

private:
  std::string Path;
};

} // namespace cudalint

#endif // CUDALINT_FRONTEND_CACHE_H
