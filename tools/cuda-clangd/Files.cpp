//===- Files.cpp - The files as clangd gets to see them -------------------===//

#include "Files.h"
#include "Commands.h"
#include "Frontend/Dialect/RewritingFileSystem.h"
#include "Frontend/Flags/Installation.h"
#include "Frontend/Parse/Invocation.h"
#include "Setup/ConfigFiles.h"
#include "Support/FileNames.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"
#include <mutex>

using namespace llvm;

namespace cudalint {
namespace {

/// A file whose text is not that on disk.
class MadeFile : public vfs::File {
public:
  MadeFile(const vfs::Status &Status, StringRef Text)
      : Status(vfs::Status::copyWithNewSize(Status, Text.size())), Text(Text) {}

  ErrorOr<vfs::Status> status() override { return Status; }
  std::error_code close() override { return {}; }
  ErrorOr<std::unique_ptr<MemoryBuffer>> getBuffer(const Twine &Name, int64_t,
                                                   bool, bool) override {
    return MemoryBuffer::getMemBufferCopy(Text, Name);
  }

private:
  vfs::Status Status;
  std::string Text;
};

class AdaptedFiles : public vfs::ProxyFileSystem {
public:
  using ProxyFileSystem::ProxyFileSystem;

  ErrorOr<vfs::Status> status(const Twine &Path) override;
  bool exists(const Twine &Path) override { return bool(status(Path)); }
  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override;

private:
  std::optional<MadeFile> replacementFor(StringRef Path);
};

} // namespace

/// Guards what clangd's threads share: the three variables below.
static std::mutex Lock;
static Toolkit LatestToolkit;
static StringMap<std::string> MacroHeaders;
static StringMap<std::pair<sys::TimePoint<>, std::string>> Databases;

void adaptToToolkit(const Toolkit &Cuda) {
  std::scoped_lock Guard(Lock);
  LatestToolkit = Cuda;
}

void deferProgramMacros(clang::PreprocessorOptions &Options) {
  std::string Text = takeProgramMacros(Options);
  if (Text.empty())
    return;
  std::string Path = "/command-line-macros-" + utohexstr(xxh3_64bits(Text));
  Options.Includes.insert(Options.Includes.begin() + 1, Path);
  std::scoped_lock Guard(Lock);
  MacroHeaders[Path] = "#pragma once\n" + Text;
}

/// clangd compares these over time, so they depend on the path alone.
static vfs::Status virtualStatus(StringRef Path) {
  return {Path,
          sys::fs::UniqueID(~0ULL, xxh3_64bits(Path)),
          sys::toTimePoint(1),
          0,
          0,
          0,
          sys::fs::file_type::regular_file,
          sys::fs::all_read};
}

/// The translation is as old as the database, so clangd sees when it changes.
static std::optional<MadeFile> translatedDatabase(StringRef Path,
                                                  const vfs::Status &Status) {
  std::scoped_lock Guard(Lock);
  auto &[Time, Text] = Databases[Path];
  if (Text.empty() || Time != Status.getLastModificationTime()) {
    Time = Status.getLastModificationTime();
    Text = expectedToOptional(translateDatabase(Path)).value_or("");
  }
  // clangd says itself what is wrong with a broken one.
  if (Text.empty())
    return std::nullopt;
  return MadeFile(Status, Text);
}

static std::optional<MadeFile> adaptedHeader(StringRef Path,
                                             const vfs::Status &Status) {
  std::unique_lock Guard(Lock);
  auto Files = makeIntrusiveRefCnt<RewritingFileSystem>(LatestToolkit);
  Guard.unlock();
  auto Text = Files->getBufferForFile(Path);
  if (!Text)
    return std::nullopt;
  return MadeFile(Status, (*Text)->getBuffer());
}

static std::optional<MadeFile> macroHeader(StringRef Path) {
  std::scoped_lock Guard(Lock);
  auto Found = MacroHeaders.find(Path);
  if (Found == MacroHeaders.end())
    return std::nullopt;
  return MadeFile(virtualStatus(Path), Found->second);
}

/// The files that differ from the disk's in size, or are not there.
std::optional<MadeFile> AdaptedFiles::replacementFor(StringRef Path) {
  static const std::string BuiltinHeaders = resourceFolder() + "/include";
  StringRef Name = sys::path::filename(Path);
  StringRef Folder = sys::path::parent_path(Path);
  if (Folder == "/")
    return macroHeader(Path);
  if (Folder == BuiltinHeaders && !getUnderlyingFS().exists(Path))
    return adaptedHeader(Path, virtualStatus(Path));
  bool IsDatabase = Name == "compile_commands.json";
  if (!IsDatabase && Name != "driver_types.h")
    return std::nullopt;
  ErrorOr<vfs::Status> Status = ProxyFileSystem::status(Path);
  SmallString<256> Absolute(Path);
  if (!Status || makeAbsolute(Absolute))
    return std::nullopt;
  return IsDatabase ? translatedDatabase(Absolute, *Status)
                    : adaptedHeader(Absolute, *Status);
}

ErrorOr<vfs::Status> AdaptedFiles::status(const Twine &Path) {
  std::optional<MadeFile> Made = replacementFor(Path.str());
  return Made ? Made->status() : ProxyFileSystem::status(Path);
}

/// Keeps the size of a text, so the file's status needs no change.
using Rewrite = std::optional<std::string>(StringRef);

static Rewrite *rewriteFor(StringRef Path) {
  // The commands' own targets are newer than those that init once found.
  if (sys::path::filename(Path) == ".clang-tidy")
    return hideFoundTargets;
  return isCudaSource(Path) || isHeader(Path) ? respellForClang : nullptr;
}

ErrorOr<std::unique_ptr<vfs::File>>
AdaptedFiles::openFileForRead(const Twine &Path) {
  if (std::optional<MadeFile> Made = replacementFor(Path.str()))
    return std::make_unique<MadeFile>(std::move(*Made));
  if (Rewrite *Apply = rewriteFor(Path.str()))
    if (auto Text = getUnderlyingFS().getBufferForFile(Path))
      if (auto Changed = Apply((*Text)->getBuffer()))
        if (auto Status = ProxyFileSystem::status(Path))
          return std::make_unique<MadeFile>(*Status, *Changed);
  return ProxyFileSystem::openFileForRead(Path);
}

std::unique_ptr<vfs::FileSystem>
adaptFiles(std::unique_ptr<vfs::FileSystem> Disk) {
  return std::make_unique<AdaptedFiles>(std::move(Disk));
}

} // namespace cudalint
