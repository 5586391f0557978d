//===- TorchInstallation.cpp - Finds PyTorch's headers --------------------===//

#include "Frontend/Flags/TorchInstallation.h"
#include "Support/FileNames.h"
#include "Support/TextFile.h"
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/Program.h>

using namespace llvm;

namespace cudalint {

bool holdsTorchHeaders(StringRef Folder) {
  return sys::fs::exists(Folder + "/ATen/ATen.h");
}

/// The entries of Folder whose names begin so, the highest version first.
static std::vector<std::string> versionsIn(const Twine &Folder,
                                           StringRef Start) {
  std::vector<std::string> Paths;
  std::error_code Failure;
  for (sys::fs::directory_iterator It(Folder, Failure), End;
       !Failure && It != End; It.increment(Failure))
    if (sys::path::filename(It->path()).starts_with(Start))
      Paths.push_back(It->path());
  sort(Paths,
       [](StringRef A, StringRef B) { return A.compare_numeric(B) > 0; });
  return Paths;
}

static std::vector<std::string> packagesOf(StringRef Prefix) {
  std::vector<std::string> Folders;
  for (const char *Libraries : {"/lib", "/lib64", "/local/lib"})
    for (const std::string &Python : versionsIn(Prefix + Libraries, "python3"))
      Folders.insert(Folders.end(),
                     {Python + "/site-packages", Python + "/dist-packages"});
  return Folders;
}

std::optional<std::string> torchAt(StringRef Root) {
  std::vector<std::string> Folders = {
      fullPath(Root), fullPath("include", fullPath(Root)),
      fullPath("torch/include", fullPath(Root))};
  for (const std::string &Packages : packagesOf(fullPath(Root)))
    Folders.push_back(Packages + "/torch/include");
  const auto Found = find_if(Folders, holdsTorchHeaders);
  return Found == Folders.end() ? std::nullopt : std::optional(*Found);
}

/// The installations that the `python3` on the path may belong to.
static std::vector<std::string> pythonPrefixes() {
  const ErrorOr<std::string> Program = sys::findProgramByName("python3");
  if (!Program)
    return {};
  const std::string Own = folderOf(folderOf(*Program));
  // pyenv puts a script on the path, which picks one of its versions.
  if (sys::path::filename(folderOf(*Program)) == "shims")
    return versionsIn(Own + "/versions", "");
  return {Own, folderOf(folderOf(realPath(*Program)))};
}

std::optional<std::string> findTorch(StringRef Project) {
  std::vector<std::string> Roots;
  for (const char *Name : {"VIRTUAL_ENV", "CONDA_PREFIX"})
    if (const auto Value = sys::Process::GetEnv(Name); Value && !Value->empty())
      Roots.push_back(*Value);
  Roots.insert(Roots.end(),
               {fullPath(".venv", Project), fullPath("venv", Project)});
  append_range(Roots, pythonPrefixes());
  if (SmallString<128> Home; sys::path::home_directory(Home))
    Roots.push_back(fullPath(".local", Home));
  for (const std::string &Root : Roots)
    if (std::optional<std::string> Found = torchAt(Root))
      return Found;
  return std::nullopt;
}

/// The installation that a virtual environment was made from; else empty.
static std::string baseOf(StringRef Prefix) {
  const std::string Text =
      expectedToOptional(readText(fullPath("pyvenv.cfg", Prefix))).value_or("");
  for (const StringRef Line : split(Text, '\n'))
    if (const auto [Key, Value] = Line.split('='); Key.trim() == "home")
      return folderOf(Value.trim());
  return "";
}

std::vector<std::string> foldersBeside(StringRef TorchHeaders) {
  // The prefix is one folder above conda's headers, and five above a wheel's.
  std::string Prefix = folderOf(TorchHeaders);
  if (sys::path::filename(folderOf(Prefix)).ends_with("-packages"))
    Prefix = folderOf(folderOf(folderOf(folderOf(Prefix))));
  std::vector<std::string> Folders = {fullPath("torch/csrc/api/include",
                                               TorchHeaders)},
                           Prefixes = {Prefix, baseOf(Prefix)};
  for (const std::string &Packages : packagesOf(Prefix))
    if (sys::fs::exists(Packages + "/pybind11/include"))
      Folders.push_back(Packages + "/pybind11/include");
  append_range(Prefixes, pythonPrefixes());
  Prefixes.emplace_back("/usr");
  for (const std::string &Each : Prefixes)
    for (std::string &Headers : versionsIn(Each + "/include", "python3"))
      if (!Each.empty() && sys::fs::exists(Headers + "/Python.h")) {
        Folders.push_back(std::move(Headers));
        return Folders;
      }
  return Folders;
}

} // namespace cudalint
