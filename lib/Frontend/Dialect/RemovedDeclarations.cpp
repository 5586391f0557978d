//===- RemovedDeclarations.cpp - Lets a parse see what CUDA removed -------===//

#include "Frontend/Dialect/RemovedDeclarations.h"
#include "Frontend/Dialect/RemovedFields.h"
#include "Frontend/Flags/Installation.h"
#include "clang/Basic/CharInfo.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace llvm;

namespace cudalint {

namespace {

struct Library {
  /// How the path of its header ends.
  StringLiteral Header;
  /// What tells that header from a project's file of the same name.
  StringLiteral Sign;
  StringLiteral Ours;
};

} // namespace

static constexpr Library Libraries[] = {
    {"/cooperative_groups.h", "_COOPERATIVE_GROUPS_H_", "cooperative_groups.h"},
    {"/cub/config.cuh", "cub/util_namespace.cuh", "cub.h"},
    {"/cub/cub.cuh", "cub/config.cuh", "cub_iterators.h"},
    {"/cufft.h", "CUFFT_UNALIGNED_DATA", "cufft.h"},
    {"/cusparse.h", "define CUSPARSE_VER_MAJOR", "cusparse.h"},
    {"/thrust/detail/config.h", "thrust/detail/config/config.h", "thrust.h"}};

static const std::string &ourFolder() {
  static const std::string Folder = shareFolder() + "/compat/removed/";
  return Folder;
}

/// A parse may reach a header by several paths, and must get the same text.
static SmallString<256> withoutDots(StringRef Path) {
  SmallString<256> Plain({"/", Path});
  sys::path::remove_dots(Plain, /*remove_dot_dot=*/true);
  return Plain;
}

/// Gives each algorithm in a class such as cub::DeviceScan its overload with
/// debug_synchronous back.
static std::optional<std::string> restoreDebugFlag(StringRef Text) {
  const size_t Start = Text.find("\nstruct Device");
  const size_t End = Text.find("\n};", Start);
  if (End == StringRef::npos || Text.contains("debug_synchronous"))
    return std::nullopt;
  SmallVector<StringRef> Parts;
  Text.slice(Start, End).split(Parts, "static cudaError_t");
  SetVector<StringRef> Names;
  for (const StringRef Part : drop_begin(Parts))
    if (const StringRef Name = Part.split('(').first.trim();
        clang::isValidAsciiIdentifier(Name))
      Names.insert(Name);
  std::string Added = "\n#ifdef __CUDA_LINT_DEBUG_SYNCHRONOUS\npublic:\n";
  for (const StringRef Name : Names)
    Added += formatv("__CUDA_LINT_DEBUG_SYNCHRONOUS({0})\n", Name);
  return (Text.take_front(End) + Added + "#endif" + Text.substr(End)).str();
}

std::optional<std::string> restoreRemovedApis(StringRef Path, StringRef Text) {
  const SmallString<256> Plain = withoutDots(Path);
  if (sys::path::filename(Plain) == "driver_types.h")
    return restoreRemovedFields(Text);
  if (sys::path::parent_path(Plain).ends_with("/cub/device"))
    return restoreDebugFlag(Text);
  for (const Library &Row : Libraries)
    if (Plain.ends_with(Row.Header) && Text.contains(Row.Sign))
      return formatv("{0}\n#include \"{1}{2}\"\n", Text, ourFolder(), Row.Ours);
  return std::nullopt;
}

/// The name that an error says is declared twice; empty for other errors.
static StringRef clashingName(StringRef Message) {
  for (const StringRef Start :
       {"static declaration of '", "redefinition of '", "declaration of '",
        "conflicting types for '", "reference to '", "call to '"})
    if (Message.consume_front(Start))
      return Message.take_while(
          [](char C) { return clang::isAsciiIdentifierContinue(C); });
  return "";
}

/// Our header that an error or one of its notes lies in; empty if none.
static StringRef ourHeaderIn(const Finding &Error) {
  for (const Remark &Each :
       concat<const Remark>(ArrayRef(Error.Message), Error.Notes))
    if (StringRef(Each.Where.File).starts_with(ourFolder()))
      return sys::path::stem(Each.Where.File);
  return "";
}

bool leaveOutClashes(ArrayRef<Finding> Findings,
                     std::vector<std::string> &Flags) {
  constexpr StringLiteral Own = "-D__CUDA_LINT_OWN_";
  std::set<std::string> Names, Headers;
  for (const Finding &Error : Findings) {
    const StringRef Header = ourHeaderIn(Error);
    if (!Error.isCompileError() || Header.empty())
      continue;
    Headers.insert("-D__CUDA_LINT_WITHOUT_" + Header.upper());
    if (const StringRef Name = clashingName(Error.Message.Text); !Name.empty())
      Names.insert(formatv("{0}{1}=,__unused_{1}", Own, Name));
  }
  // Leaving out single names keeps the others for the rest of the program, but
  // does not cure every clash. So it is tried once.
  const bool ByName = !Names.empty() && none_of(Flags, [&](StringRef Flag) {
    return Flag.starts_with(Own);
  });
  const size_t Before = Flags.size();
  for (const std::string &Flag : ByName ? Names : Headers)
    if (!is_contained(Flags, Flag))
      Flags.push_back(Flag);
  return Flags.size() > Before;
}

} // namespace cudalint
