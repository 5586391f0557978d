//===- FileNames.cpp - How the front end names and compares files ---------===//

#include "Support/FileNames.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <algorithm>

using namespace llvm;

namespace cudalint {

std::string fullPath(StringRef Path, StringRef Base) {
  SmallString<256> Full(sys::path::is_absolute(Path) ? "" : Base);
  sys::path::append(Full, Path);
  if (sys::fs::make_absolute(Full))
    return Path.str();
  SmallString<256> Plain(Full);
  sys::path::remove_dots(Plain, /*remove_dot_dot=*/true);
  if (Full.str().contains("..") && sys::fs::exists(Full) &&
      !sys::fs::equivalent(Full, Plain))
    return realPath(Full);
  return Plain.str().str();
}

std::string folderOf(StringRef Path) {
  return sys::path::parent_path(Path).str();
}

bool isWithin(StringRef Path, StringRef Folder) {
  return Path.consume_front(Folder.rtrim('/')) &&
         (Path.empty() || Path.front() == '/');
}

unsigned sharedDepth(StringRef A, StringRef B) {
  auto Ends = std::mismatch(A.begin(), A.end(), B.begin(), B.end());
  return std::count(A.begin(), Ends.first, '/');
}

bool isCudaSource(StringRef Path) { return Path.ends_with_insensitive(".cu"); }

bool isCudaHeader(StringRef Path) { return Path.ends_with_insensitive(".cuh"); }

bool isHeader(StringRef Path) {
  return isCudaHeader(Path) ||
         is_contained({".h", ".hh", ".hpp", ".hxx", ".inl", ".inc", ".tpp"},
                      sys::path::extension(Path).lower());
}

bool isHostSource(StringRef Path) {
  return is_contained({".c", ".cc", ".cpp", ".cxx"},
                      sys::path::extension(Path).lower());
}

} // namespace cudalint
