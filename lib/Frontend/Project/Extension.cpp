//===- Extension.cpp - The flags of a PyTorch extension -------------------===//

#include "Frontend/Project/Extension.h"
#include "Frontend/Flags/ParseCommand.h"
#include "Frontend/Flags/TorchInstallation.h"
#include "Frontend/Project/IncludeGraph.h"
#include "Frontend/Project/SourceTree.h"
#include "Support/FileNames.h"
#include "Support/TextFile.h"
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Regex.h>

using namespace llvm;

namespace cudalint {

using Words = std::vector<std::string>;

static std::string textOf(const Twine &File) {
  return expectedToOptional(readText(File.str())).value_or("");
}

/// The nearest folder with a Python package's build file; empty if there is
/// none.
static std::string packageOf(StringRef File) {
  for (std::string Folder = folderOf(File); !Folder.empty();
       Folder = folderOf(Folder)) {
    if (sys::fs::exists(Folder + "/setup.py") ||
        sys::fs::exists(Folder + "/pyproject.toml"))
      return Folder;
    if (sys::fs::exists(Folder + "/.git"))
      break;
  }
  return "";
}

/// The macros that a `setup.py` spells out for a build with CUDA. Which of its
/// branches run is not known, so a bare name counts only if it speaks of CUDA.
static Words macrosIn(StringRef Script) {
  static const Regex Flag(
      R"(["']-([DU])([A-Za-z_0-9]+)(=[0-9][0-9a-fA-Fx]*)?["'])"),
      Pair(R"(\(["']([A-Z_0-9]+)["'], *(None|["']1["'])\))");
  Words Flags;
  auto Add = [&](StringRef Does, StringRef Name, StringRef Value) {
    if ((Name.contains("CUDA") || !Value.empty()) && !Name.starts_with("Py_") &&
        none_of(std::array{"ROCM", "HIP", "DEBUG", "WIN", "GLIBCXX"},
                [&](StringRef Part) { return Name.contains(Part); }) &&
        (Name.starts_with("__CUDA_NO_") ||
         (Does == "D" && !Name.contains("NO_CUDA"))))
      Flags.push_back(("-" + Does + Name + Value).str());
  };
  SmallVector<StringRef, 4> Match;
  SmallVector<StringRef> Lines;
  SplitString(Script, Lines, "\r\n");
  for (const StringRef Line : Lines) {
    const StringRef Code = Line.split('#').first;
    for (StringRef Rest = Code; Flag.match(Rest, &Match);
         Rest = Rest.substr(Match[0].end() - Rest.begin()))
      Add(Match[1], Match[2], Match[3]);
    for (StringRef Rest = Code; Pair.match(Rest, &Match);
         Rest = Rest.substr(Match[0].end() - Rest.begin()))
      Add("D", Match[1], "");
  }
  return Flags;
}

/// A prefix such as conda's may also hold another toolkit, or the C library.
static std::string libraryFlag(const std::string &Folder) {
  return (is_contained(MachineHeaderFolders, Folder) ||
                  sys::fs::exists(Folder + "/cuda_runtime.h")
              ? "-idirafter"
              : "-isystem") +
         Folder;
}

/// Makes libraries of the folders of PyTorch and Python, whichever flag names
/// them, and returns PyTorch's.
static std::optional<std::string> markLibraries(Words &Flags) {
  std::optional<std::string> Torch;
  for (std::string &Word : Flags) {
    StringRef Folder = Word;
    const bool IsOwn = Folder.consume_front("-I");
    if (!IsOwn && !Folder.consume_front("-isystem") &&
        !Folder.consume_front("-idirafter"))
      continue;
    if (!Torch && holdsTorchHeaders(Folder))
      Torch = Folder.str();
    if (IsOwn && (holdsTorchHeaders(Folder) || Folder.contains("-packages/") ||
                  Folder.contains("/torch/csrc/api/") ||
                  sys::fs::exists(Folder + "/Python.h") ||
                  sys::fs::exists(Folder + "/pybind11/pybind11.h")))
      Word = libraryFlag(Folder.str());
  }
  return Torch;
}

Error addTorchFlags(StringRef File, StringRef Named, BuildFlags &Flags) {
  std::optional<std::string> Torch = markLibraries(Flags.Arguments);
  const bool IsGiven = Torch.has_value();
  const Includes Found = IncludeGraph({}).follow(File, Flags.Arguments, "");
  if (!Found.MayUseTorch)
    return Error::success();
  const std::string Package = packageOf(File),
                    Project = searchRootOf(folderOf(File));
  const std::string Script =
      Package.empty() ? "" : textOf(Package + "/setup.py");
  const bool IsExtension =
      Found.UsesTorch || StringRef(Script).contains("torch");
  if (!IsGiven && !IsExtension)
    return Error::success();
  if (!IsGiven && !Named.empty()) {
    Torch = torchAt(fullPath(Named, Project));
    if (!Torch)
      return createStringError(
          "PyTorch's headers are not in '" + Named +
          "'; name an environment, or the folder of the package 'torch'");
  }
  for (const std::string &Root : {Package, Project})
    if (!Torch && !Root.empty())
      Torch = findTorch(Root);
  if (!Torch)
    return Found.UsesTorch
               ? createStringError(
                     "PyTorch's headers were not found; install them with 'pip "
                     "install torch' (a build for the CPU is enough), or name "
                     "an environment with --torch-path")
               : Error::success();

  // As BuildExtension of torch/utils/cpp_extension.py does.
  Words First = {StringRef(textOf(*Torch + "/ATen/ATen.h")).contains("C++20")
                     ? "-std=gnu++20"
                     : "-std=gnu++17",
                 "-DTORCH_EXTENSION_NAME=extension"};
  // The stable ABI declares its functions for CUDA only under this macro.
  if (Found.UsesStableAbi)
    First.emplace_back("-DUSE_CUDA");
  if (!IsGiven) {
    First.insert(
        First.end(),
        {"-DTORCH_API_INCLUDE_EXTENSION_H", "-D__CUDA_NO_HALF_OPERATORS__",
         "-D__CUDA_NO_HALF_CONVERSIONS__", "-D__CUDA_NO_BFLOAT16_CONVERSIONS__",
         "-D__CUDA_NO_HALF2_OPERATORS__", "-D__CUDACC_RELAXED_CONSTEXPR__"});
    append_range(First, macrosIn(Script));
    Flags.Arguments.push_back(libraryFlag(*Torch));
  }
  Flags.Arguments.insert(Flags.Arguments.begin(), First.begin(), First.end());
  for (const std::string &Folder : foldersBeside(*Torch))
    if (!is_contained(Flags.Arguments, libraryFlag(Folder)))
      Flags.Arguments.push_back(libraryFlag(Folder));
  return Error::success();
}

} // namespace cudalint
