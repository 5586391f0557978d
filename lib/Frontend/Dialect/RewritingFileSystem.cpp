//===- RewritingFileSystem.cpp - The files as Clang gets to see them ------===//

#include "Frontend/Dialect/RewritingFileSystem.h"
#include "Frontend/Dialect/InlineAssembly.h"
#include "Frontend/Dialect/LaunchBrackets.h"
#include "Frontend/Dialect/RemovedDeclarations.h"
#include "Frontend/Flags/Installation.h"
#include "Support/Paths.h"
#include "Support/TextFile.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace cudalint {
namespace {

class OpenFile : public vfs::File {
public:
  OpenFile(vfs::Status Status, StringRef Text)
      : Status(std::move(Status)), Text(Text) {}

  ErrorOr<vfs::Status> status() override { return Status; }
  std::error_code close() override { return {}; }
  ErrorOr<std::unique_ptr<MemoryBuffer>> getBuffer(const Twine &, int64_t, bool,
                                                   bool) override {
    return MemoryBuffer::getMemBuffer(Text, Status.getName());
  }

private:
  vfs::Status Status;
  StringRef Text;
};

} // namespace

/// Clang's CUDA wrapper includes these in quotes. A forwarding header beside
/// the wrapper keeps a project's file of the same name from being taken.
static constexpr StringLiteral ForwardedHeaders[] = {
    "cuda.h", "cuda_runtime.h", "driver_types.h", "host_config.h",
    "host_defines.h"};

std::optional<std::string> respellForClang(StringRef Source) {
  std::optional<std::string> Result;
  for (auto *Rewrite : {joinLaunchBrackets, blankRegisterSigns})
    if (std::optional<std::string> Changed = Rewrite(Result ? *Result : Source))
      Result = std::move(Changed);
  return Result;
}

RewritingFileSystem::RewritingFileSystem(
    const Toolkit &Cuda, std::map<std::string, std::string> Unsaved)
    : ProxyFileSystem(vfs::getRealFileSystem()), Cuda(Cuda),
      Unsaved(std::move(Unsaved)),
      BuiltinHeaders(resourceFolder() + "/include") {}

ErrorOr<RewritingFileSystem::Entry> RewritingFileSystem::load(StringRef Path) {
  StringRef Name = sys::path::filename(Path);
  if (!Cuda.isStandIn() && sys::path::parent_path(Path) == BuiltinHeaders &&
      is_contained(ForwardedHeaders, Name)) {
    auto Text = MemoryBuffer::getMemBufferCopy(
        ("#include \"" + Cuda.Headers + "/" + Name + "\"\n").str());
    vfs::Status Status(Path, vfs::getNextVirtualUniqueID(), {}, 0, 0,
                       Text->getBufferSize(), sys::fs::file_type::regular_file,
                       sys::fs::all_read);
    return Entry{Status, std::move(Text), Cuda.Headers};
  }

  ErrorOr<vfs::Status> Status = ProxyFileSystem::status(Path);
  if (!Status)
    return Status.getError();
  if (Status->isDirectory())
    return Entry{*Status, nullptr};
  const auto Instead =
      Unsaved.empty() ? Unsaved.end() : Unsaved.find(realPath(Path));
  auto Text = Instead == Unsaved.end()
                  ? readSource(*Status)
                  : MemoryBuffer::getMemBufferCopy(Instead->second, Path);
  if (!Text)
    return Text.getError();
  std::string State = utohexstr(xxh3_64bits((*Text)->getBuffer()));
  return Entry{*Status, std::move(*Text), std::move(State)};
}

const ErrorOr<RewritingFileSystem::Entry> &
RewritingFileSystem::adapted(const Twine &Path) {
  ErrorOr<Entry> &Found = lookUp(Path);
  if (!Found || !Found->Text || std::exchange(Found->IsAdapted, true))
    return Found;
  auto Apply = [&](std::optional<std::string> (&Rewrite)(StringRef)) {
    if (std::optional<std::string> Changed = Rewrite(Found->Text->getBuffer()))
      Found->Text = MemoryBuffer::getMemBufferCopy(*Changed);
  };
  Apply(respellForClang);
  if (std::optional<std::string> Changed =
          restoreRemovedApis(Found->Status.getName(), Found->Text->getBuffer()))
    Found->Text = MemoryBuffer::getMemBufferCopy(*Changed);
  Found->Status =
      vfs::Status::copyWithNewSize(Found->Status, Found->Text->getBufferSize());
  return Found;
}

bool RewritingFileSystem::edit(StringRef Path,
                               function_ref<bool(std::string &)> Edit) {
  const ErrorOr<vfs::Status> Wanted = ProxyFileSystem::status(Path);
  bool Changed = false;
  // A parse may know a file by several paths.
  for (auto &[Name, Found] : Entries)
    if (Wanted && Found && Found->IsAdapted &&
        Found->Status.equivalent(*Wanted))
      if (std::string Text = Found->Text->getBuffer().str(); Edit(Text)) {
        Retired.push_back(
            std::exchange(Found->Text, MemoryBuffer::getMemBufferCopy(Text)));
        Changed = true;
      }
  return Changed;
}

ErrorOr<RewritingFileSystem::Entry> &
RewritingFileSystem::lookUp(const Twine &Path) {
  std::string Key = Path.str();
  Seen.insert(Key);
  auto Found = Entries.find(Key);
  if (Found == Entries.end())
    Found = Entries.try_emplace(Key, load(Key)).first;
  return Found->second;
}

std::string RewritingFileSystem::stateOf(const ErrorOr<Entry> &Found) {
  return Found ? Found->State : "absent";
}

std::string RewritingFileSystem::stateOf(StringRef Path) {
  return stateOf(lookUp(Path));
}

std::vector<std::pair<std::string, std::string>>
RewritingFileSystem::statesSeen() const {
  std::vector<std::pair<std::string, std::string>> States;
  for (const auto &[Path, Found] : Entries)
    if (!Path.empty() && Seen.contains(Path))
      States.emplace_back(Path, stateOf(Found));
  return States;
}

ErrorOr<vfs::Status> RewritingFileSystem::status(const Twine &Path) {
  const ErrorOr<Entry> &Found = adapted(Path);
  if (!Found)
    return Found.getError();
  return Found->Status;
}

ErrorOr<std::unique_ptr<vfs::File>>
RewritingFileSystem::openFileForRead(const Twine &Path) {
  const ErrorOr<Entry> &Found = adapted(Path);
  if (!Found)
    return Found.getError();
  if (!Found->Text)
    return std::make_error_code(std::errc::is_a_directory);
  return std::make_unique<OpenFile>(Found->Status, Found->Text->getBuffer());
}

} // namespace cudalint
