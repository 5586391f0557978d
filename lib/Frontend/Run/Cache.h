//===- Cache.h - Keeps what a parse made while its files last -------------===//
//
// An entry records every path that its parse looked at, also those where
// nothing was, so a new header that hides an old one is noticed. The cache only
// saves time: whatever goes wrong with it is a miss.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_FRONTEND_RUN_CACHE_H
#define CUDALINT_FRONTEND_RUN_CACHE_H

#include "Frontend/Dialect/RewritingFileSystem.h"
#include "llvm/ADT/ArrayRef.h"

namespace cudalint {

/// The folder to use without --cache-dir; empty if the user has none.
std::string defaultCacheFolder();

/// A subfolder with a size of its own, so that large entries never push out the
/// small ones that save the most.
struct CacheShelf {
  llvm::StringLiteral Name;
  uint64_t Megabytes;
};
constexpr CacheShelf ResultShelf = {"results", 128};
constexpr CacheShelf HeaderShelf = {"headers", 896};

class CacheEntry {
public:
  /// Key is all that the content depends on, but for files and this program.
  CacheEntry(llvm::StringRef Folder, CacheShelf Shelf,
             llvm::ArrayRef<std::string> Key);

  /// Null on a miss. Label gets the text that was stored with it.
  std::unique_ptr<llvm::MemoryBuffer> load(RewritingFileSystem &Files,
                                           std::string *Label = nullptr) const;

  /// Whether there is any point in making content.
  bool isWritable() const;

  /// Content holds for as long as all that Files has seen stays the same. The
  /// entries that were used longest ago make room for it.
  void store(llvm::StringRef Content, const RewritingFileSystem &Files,
             llvm::StringRef Label = "") const;

private:
  std::string Path;
  CacheShelf Shelf;
};

} // namespace cudalint

#endif // CUDALINT_FRONTEND_RUN_CACHE_H
