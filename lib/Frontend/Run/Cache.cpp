//===- Cache.cpp - Keeps what a parse made while its files last -----------===//
//
// A file holds a hash of its rest; then the label; then a path and its state
// for each file seen; then an empty path; then the content, aligned. A null
// character ends each field.
//
//===----------------------------------------------------------------------===//

#include "Frontend/Run/Cache.h"
#include "Frontend/Flags/Installation.h"
#include "Support/FileNames.h"
#include "clang/Basic/Version.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace cudalint {
namespace {

/// The end of a file, without a copy.
class Tail : public MemoryBuffer {
public:
  Tail(std::unique_ptr<MemoryBuffer> File, StringRef Part)
      : File(std::move(File)) {
    init(Part.begin(), Part.end(), /*RequiresNullTerminator=*/true);
  }
  BufferKind getBufferKind() const override { return File->getBufferKind(); }

private:
  std::unique_ptr<MemoryBuffer> File;
};

} // namespace

/// Clang reads the tables of a precompiled header in place.
static constexpr size_t ContentAlignment = 16;

static std::string hashOf(StringRef Bytes) {
  return utohexstr(xxh3_64bits(Bytes), /*LowerCase=*/false,
                   /*Width=*/ContentAlignment - 1);
}

std::string defaultCacheFolder() {
  SmallString<128> Folder;
  return sys::path::cache_directory(Folder) ? fullPath("cuda-lint", Folder)
                                            : "";
}

static void prune(StringRef Folder, CacheShelf Shelf, size_t BytesAdded) {
  CachePruningPolicy Policy;
  // Listing the folder costs more than a small entry does.
  Policy.Interval = std::chrono::seconds(BytesAdded < (1 << 18) ? 10 : 0);
  Policy.Expiration = std::chrono::hours(30 * 24);
  Policy.MaxSizeBytes = Shelf.Megabytes << 20;
  pruneCache(Folder, Policy);
}

/// Changes with each build of the program, and of Clang.
static std::string programIdentity() {
  sys::fs::file_status Status;
  std::string Program = programPath();
  if (sys::fs::status(Program, Status))
    return Program;
  return (Twine(Status.getSize()) + " " +
          Twine(Status.getLastModificationTime().time_since_epoch().count()) +
          " " + clang::getClangFullVersion())
      .str();
}

CacheEntry::CacheEntry(StringRef Folder, CacheShelf Shelf,
                       ArrayRef<std::string> Key)
    : Shelf(Shelf) {
  BLAKE3 Hash;
  Hash.update(programIdentity());
  for (const std::string &Part : Key)
    Hash.update(Part + '\0');
  // LLVM prunes only files with this prefix.
  Path = fullPath(Shelf.Name.str() + "/llvmcache-" + toHex(Hash.final<16>()),
                  Folder);
}

static StringRef takeField(StringRef &Rest) {
  auto [Field, After] = Rest.split('\0');
  Rest = After;
  return Field;
}

/// Pruning goes by the time of access, which few file systems keep current.
static ErrorOr<std::unique_ptr<MemoryBuffer>> readAndTouch(StringRef Path) {
  int Descriptor = -1;
  if (std::error_code Failure = sys::fs::openFileForRead(Path, Descriptor))
    return Failure;
  auto File = MemoryBuffer::getOpenFile(Descriptor, Path, /*FileSize=*/-1);
  std::ignore = sys::fs::setLastAccessAndModificationTime(
      Descriptor, std::chrono::system_clock::now());
  std::ignore = sys::fs::closeFile(Descriptor);
  return File;
}

std::unique_ptr<MemoryBuffer> CacheEntry::load(RewritingFileSystem &Files,
                                               std::string *Label) const {
  auto File = readAndTouch(Path);
  if (!File)
    return nullptr;
  const StringRef Whole = (*File)->getBuffer();
  StringRef Rest = Whole;
  if (StringRef Hash = takeField(Rest); Hash != hashOf(Rest))
    return nullptr;
  if (const StringRef Stored = takeField(Rest); Label)
    *Label = Stored;
  for (StringRef Seen = takeField(Rest); !Seen.empty(); Seen = takeField(Rest))
    if (Files.stateOf(Seen) != takeField(Rest))
      return nullptr;
  return std::make_unique<Tail>(
      std::move(*File),
      Whole.substr(alignTo(Whole.size() - Rest.size(), ContentAlignment)));
}

bool CacheEntry::isWritable() const {
  std::string Folder = folderOf(Path);
  return !sys::fs::create_directories(Folder, /*IgnoreExisting=*/true,
                                      sys::fs::owner_all) &&
         sys::fs::is_directory(Folder) && sys::fs::can_write(Folder);
}

void CacheEntry::store(StringRef Content, const RewritingFileSystem &Files,
                       StringRef Label) const {
  if (!isWritable())
    return;
  std::string Rest = Label.str() + '\0';
  for (const auto &[Seen, State] : Files.statesSeen())
    Rest.append(Seen + '\0').append(State + '\0');
  Rest.resize(alignTo(Rest.size() + 1, ContentAlignment));
  Rest.append(Content);
  // The file appears whole or not at all, so parallel runs need no lock.
  auto Temporary = sys::fs::TempFile::create(Path + "-%%%%%%%%");
  if (!Temporary)
    return consumeError(Temporary.takeError());
  raw_fd_ostream OS(Temporary->FD, /*shouldClose=*/false);
  OS << hashOf(Rest) << '\0' << Rest;
  OS.flush();
  consumeError(OS.has_error() ? Temporary->discard() : Temporary->keep(Path));
  OS.clear_error();
  prune(folderOf(Path), Shelf, Rest.size());
}

} // namespace cudalint
