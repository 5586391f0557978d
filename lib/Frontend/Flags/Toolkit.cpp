//===- Toolkit.cpp - Finds the headers of a CUDA toolkit ------------------===//

#include "Frontend/Flags/Toolkit.h"
#include "Support/FileNames.h"
#include "Support/TextFile.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include <algorithm>
#include <vector>

using namespace llvm;

namespace cudalint {

static constexpr StringLiteral HeaderFolders[] = {
    "include", "targets/x86_64-linux/include", "targets/sbsa-linux/include",
    "targets/aarch64-linux/include"};

bool holdsToolkitHeaders(StringRef Folder) {
  return all_of(
      std::array{"/cuda.h", "/cuda_runtime_api.h", "/crt/host_defines.h"},
      [&](const char *Name) { return sys::fs::exists(Folder + Name); });
}

std::optional<Toolkit> toolkitAt(StringRef Root) {
  for (StringRef Below : HeaderFolders) {
    std::string Folder = fullPath(Below, Root);
    if (!holdsToolkitHeaders(Folder))
      continue;
    auto Header = readSource(Folder + "/cuda_runtime_api.h");
    if (!Header)
      continue;
    StringRef Number =
        (*Header)->getBuffer().split("#define CUDART_VERSION").second.ltrim();
    unsigned Version = 0;
    if (!Number.consumeInteger(10, Version))
      return Toolkit{Folder, Version / 1000, Version % 1000 / 10};
  }
  return std::nullopt;
}

Expected<Toolkit> namedToolkit(StringRef CudaPath) {
  if (CudaPath == "none")
    return Toolkit();
  if (std::optional<Toolkit> Found = toolkitAt(CudaPath))
    return *Found;
  return createStringError(
      "no CUDA toolkit in '" + CudaPath +
      "': it needs cuda.h, cuda_runtime_api.h and crt/host_defines.h in its "
      "include folder; --cuda-path=none uses stand-in headers");
}

/// The folders /usr/local/cuda-X.Y, newest first.
static std::vector<std::string> versionedRoots() {
  std::vector<std::string> Roots;
  std::error_code Failure;
  for (sys::fs::directory_iterator It("/usr/local", Failure), End;
       !Failure && It != End; It.increment(Failure))
    if (StringRef(It->path()).starts_with("/usr/local/cuda-"))
      Roots.push_back(It->path());
  sort(Roots,
       [](StringRef A, StringRef B) { return A.compare_numeric(B) > 0; });
  return Roots;
}

static std::vector<std::string> likelyRoots() {
  std::vector<std::string> Roots;
  auto AddVariable = [&](StringRef Name) {
    if (auto Value = sys::Process::GetEnv(Name); Value && !Value->empty())
      Roots.push_back(*Value);
  };
  AddVariable("CUDA_HOME");
  AddVariable("CUDA_PATH");
  if (ErrorOr<std::string> Nvcc = sys::findProgramByName("nvcc"))
    Roots.push_back(folderOf(folderOf(realPath(*Nvcc))));
  Roots.insert(Roots.end(), {"/usr/local/cuda", "/opt/cuda"});
  append_range(Roots, versionedRoots());
  Roots.insert(Roots.end(), {"/usr/lib/cuda", "/usr"});
  AddVariable("CONDA_PREFIX");
  return Roots;
}

Toolkit findToolkit() {
  for (const std::string &Root : likelyRoots())
    if (std::optional<Toolkit> Found = toolkitAt(Root))
      return *Found;
  return {};
}

} // namespace cudalint
