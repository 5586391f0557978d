//===- ParseCommand.cpp - The command with which Clang parses a unit ------===//

#include "Frontend/Flags/ParseCommand.h"
#include "Frontend/Flags/Installation.h"
#include "Support/FileNames.h"
#include "clang/Basic/OffloadArch.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include <set>

using namespace llvm;

namespace cudalint {

static bool clangKnows(StringRef Name) {
  return clang::IsNVIDIAOffloadArch(clang::StringToOffloadArch(Name));
}

/// The number and the suffix of the newest target, as in 90 and "a".
static std::pair<unsigned, StringRef> newestOf(ArrayRef<std::string> Targets) {
  // Code for "a" may use all that code for "f" may.
  auto Rank = [](std::pair<unsigned, StringRef> Target) {
    return std::tuple(Target.first, Target.second == "a", Target.second == "f");
  };
  std::pair<unsigned, StringRef> Newest;
  for (StringRef Target : Targets) {
    StringRef Suffix = Target.split('_').second;
    if (uint16_t Number = 0; !Suffix.consumeInteger(10, Number) &&
                             Rank({Number, Suffix}) > Rank(Newest))
      Newest = {Number, Suffix};
  }
  return Newest;
}

/// Today's headers do not parse for anything older.
static constexpr unsigned Oldest = 50;

/// nvcc's macros for the newest target, which Clang may not know.
static std::vector<std::string> targetMacros(ArrayRef<std::string> Targets) {
  const auto [Number, Suffix] = newestOf(Targets);
  if (Number < Oldest)
    return {};
  const std::string Value = std::to_string(Number * 10);
  std::vector<std::string> Flags = {targetListFlag(Targets)};
  if (!clangKnows("sm_" + std::to_string(Number)))
    Flags.push_back("-D__CUDA_ARCH__=" + Value);
  if (Suffix == "a" || Suffix == "f")
    Flags.push_back("-D__CUDA_ARCH_FAMILY_SPECIFIC__=" + Value);
  if (Suffix == "a")
    Flags.insert(Flags.end(),
                 {"-D__CUDA_ARCH_SPECIFIC__=" + Value,
                  "-D__CUDA_ARCH_FEAT_SM" + std::to_string(Number) + "_ALL"});
  return Flags;
}

std::string parseArchitecture(ArrayRef<std::string> Targets) {
  const std::pair<unsigned, StringRef> Newest = newestOf(Targets);
  for (unsigned Number = Newest.first; Number >= Oldest; --Number) {
    std::string Name = "sm_" + std::to_string(Number);
    if (Newest.second == "a" && clangKnows(Name + "a"))
      return Name + "a";
    if (clangKnows(Name))
      return Name;
  }
  return "sm_80";
}

std::string targetListFlag(ArrayRef<std::string> Targets) {
  std::set<unsigned> Numbers;
  for (StringRef Target : Targets)
    if (unsigned Number = 0;
        !Target.split('_').second.consumeInteger(10, Number))
      Numbers.insert(Number * 10);
  // This is what Clang defines when it is given no target.
  if (Numbers.empty())
    Numbers = {520};
  return formatv("-D__CUDA_ARCH_LIST__={0:$[,]}",
                 make_range(Numbers.begin(), Numbers.end()));
}

std::vector<std::string> cudaHeaderFolders(const Toolkit &Cuda) {
  if (Cuda.isStandIn())
    return {shareFolder() + "/standin"};
  std::vector<std::string> Folders;
  if (sys::fs::exists(Cuda.Headers + "/cccl"))
    Folders = {shareFolder() + "/compat/cccl", Cuda.Headers + "/cccl"};
  // Moving this one forward would break the C++ library's #include_next.
  if (Cuda.Headers != "/usr/include")
    Folders.push_back(Cuda.Headers);
  return Folders;
}

std::string preludeHeader(const Toolkit &Cuda) {
  return shareFolder() + (Cuda.isStandIn() ? "/compat/with_standins.h"
                                           : "/compat/with_toolkit.h");
}

static void addLanguage(const Unit &Work, std::vector<std::string> &Command) {
  const std::string Compat = shareFolder() + "/compat";
  if (Work.WrittenIn == Language::HostC) {
    Command.insert(Command.end(), {"-xc", "--include=" + Compat + "/empty.h"});
    return;
  }
  Command.insert(
      Command.end(),
      {"-xcuda", "-std=gnu++17", "--cuda-device-only", "-fuse-cuid=none",
       "--cuda-gpu-arch=" + parseArchitecture(Work.Flags.Targets),
       // The driver knows few layouts of a toolkit, so it is shown none.
       "--cuda-path=" + Compat, "-nocudainc", "-nocudalib", "-Xclang",
       "-target-sdk-version=12.0",
       // Allows launches from device code.
       "-Xclang", "-fgpu-rdc", "--include=" + preludeHeader(Work.Cuda)});
  if (!Work.Cuda.isStandIn())
    Command.insert(Command.end(),
                   {"-D__CUDACC_VER_MAJOR__=" + std::to_string(Work.Cuda.Major),
                    "-D__CUDACC_VER_MINOR__=" + std::to_string(Work.Cuda.Minor),
                    "-D__CUDACC_VER_BUILD__=0"});
  append_range(Command, targetMacros(Work.Flags.Targets));
}

std::vector<std::string> parseCommand(const Unit &Work) {
  std::string Resources = resourceFolder();
  std::string Compat = shareFolder() + "/compat";
  std::vector<std::string> Command = {
      // The driver finds the C++ library from the place of its own program.
      fullPath("../../../bin/clang++", Resources), "-resource-dir", Resources,
      "-fsyntax-only",
      // Nothing may depend on the working folder or the file's name, which
      // would keep units from sharing a precompiled prelude.
      "-ffile-compilation-dir=.",
      // This also allows what nvcc allows: narrowing in braces, 'register'.
      "-Wno-everything", "-ferror-limit=0", "-fno-caret-diagnostics",
      // A guessed name would give findings about code that nobody wrote.
      "-fno-spell-checking"};
  addLanguage(Work, Command);
  // The flags after "--" are for all files, and a standard only for its own.
  for (const std::string &Flag : Work.Flags.Arguments)
    if (Work.WrittenIn != Language::HostC ||
        !StringRef(Flag).starts_with("-std=") ||
        !StringRef(Flag).contains("++"))
      Command.push_back(Flag);
  for (const std::string &Folder : cudaHeaderFolders(Work.Cuda))
    Command.push_back("-isystem" + Folder);
  // conda's Clang has a system root of its own, which lacks the libraries that
  // are installed on the machine.
  if (sys::fs::exists(fullPath(
          "../../../" LLVM_DEFAULT_TARGET_TRIPLE "/sysroot", Resources)))
    for (const char *Folder : MachineHeaderFolders)
      Command.push_back(std::string("-idirafter") + Folder);
  Command.push_back("-idirafter" + Compat + "/fallback");
  // Assertions tell the analysis what the program assumes.
  Command.emplace_back("-UNDEBUG");
  return Command;
}

} // namespace cudalint
