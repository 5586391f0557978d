//===- TrackedFiles.cpp - The files that git tracks -----------------------===//

#include "Frontend/Project/TrackedFiles.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include <unistd.h>

using namespace llvm;

namespace cudalint {

/// In a hook, these name the checkout that is being committed to.
static constexpr StringLiteral CheckoutVariables[] = {
    "GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR"};

static Expected<std::string> listIndex(StringRef Top) {
  const ErrorOr<std::string> Git = sys::findProgramByName("git");
  if (!Git)
    return createStringError("git is not installed");
  std::vector<StringRef> Environment;
  for (char **Each = environ; *Each; ++Each)
    if (!is_contained(CheckoutVariables, StringRef(*Each).split('=').first))
      Environment.emplace_back(*Each);
  SmallString<128> Path;
  if (std::error_code Failure =
          sys::fs::createTemporaryFile("cuda-lint", "", Path))
    return errorCodeToError(Failure);
  const FileRemover Remover(Path);
  // A checkout's own configuration could name a program to run as the monitor.
  if (sys::ExecuteAndWait(
          *Git, {"git", "-C", Top, "-c", "core.fsmonitor=", "ls-files", "-z"},
          Environment, {"", Path.str(), ""}))
    return createStringError("'git ls-files' fails there");
  auto Output = MemoryBuffer::getFile(Path);
  if (!Output)
    return errorCodeToError(Output.getError());
  return (*Output)->getBuffer().str();
}

Expected<StringSet<>> trackedPaths(StringRef Top) {
  StringSet<> Paths;
  // In a worktree or a submodule, .git is a file.
  if (!sys::fs::is_regular_file(Top + "/.git") &&
      !sys::fs::exists(Top + "/.git/index"))
    return Paths;
  Expected<std::string> Index = listIndex(Top);
  if (!Index)
    return Index.takeError();
  for (StringRef Path : split(*Index, '\0'))
    while (!Path.empty() &&
           Paths.insert((Top.rtrim('/') + "/" + Path).str()).second)
      Path = sys::path::parent_path(Path);
  return Paths;
}

} // namespace cudalint
