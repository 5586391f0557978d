//===- Paths.cpp - Paths as reports write them ----------------------------===//

#include "Support/Paths.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudalint {

std::string workingDirectory() {
  SmallString<256> Path;
  return sys::fs::current_path(Path) ? std::string() : std::string(Path);
}

static std::optional<std::string> below(StringRef Path, StringRef Root) {
  if (Path.consume_front(Root.rtrim('/')) && Path.consume_front("/"))
    return Path.str();
  return std::nullopt;
}

std::string relativePath(StringRef Path, StringRef Root) {
  if (Root.empty() || !sys::path::is_absolute(Path))
    return Path.str();
  if (auto Relative = below(Path, Root))
    return *Relative;
  // One of the two may be spelled through a symbolic link.
  return below(realPath(Path), realPath(Root)).value_or(Path.str());
}

std::string absolutePath(StringRef Path, StringRef Root) {
  if (Path.empty() || sys::path::is_absolute(Path))
    return Path.str();
  SmallString<256> Whole(Root);
  sys::path::append(Whole, Path);
  return std::string(Whole);
}

std::string realPath(StringRef Path) {
  SmallString<256> Real;
  return sys::fs::real_path(Path, Real) ? Path.str() : std::string(Real);
}

std::string placeText(const FilePlace &Where, StringRef Root) {
  std::string Text = relativePath(Where.File, Root);
  if (Where.Line != 0)
    Text += (":" + Twine(Where.Line) + ":" + Twine(Where.Column)).str();
  return Text;
}

} // namespace cudalint
