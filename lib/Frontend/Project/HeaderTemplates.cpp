//===- HeaderTemplates.cpp - Headers that a build has yet to make ---------===//

#include "Frontend/Project/HeaderTemplates.h"
#include "Frontend/Project/SourceTree.h"
#include "Support/FileNames.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudalint {

/// What CMake's, Autoconf's and Meson's users add to the header's name.
static constexpr StringLiteral TemplateMarks[] = {
    ".in",    ".cmake",    ".cmakein",  ".cmake.in", ".in.cmake",
    ".meson", ".meson.in", ".template", "in"};

static bool isTemplateOf(StringRef Header, StringRef File) {
  const StringRef Name = sys::path::filename(File);
  const StringRef Stem = sys::path::stem(Header);
  return any_of(TemplateMarks, [&](StringRef Mark) {
    return Name == (sys::path::filename(Header) + Mark).str() ||
           (Mark.starts_with(".") &&
            Name == (Stem + Mark + sys::path::extension(Header)).str());
  });
}

void explainMissingHeader(UnitResult &Result) {
  for (const Finding &Error : Result.Findings) {
    auto [Header, Rest] = StringRef(Error.Message.Text).substr(1).split('\'');
    if (!Error.isCompileError() || Rest != " file not found")
      continue;
    std::vector<std::string> Templates =
        listFiles(searchRootOf(folderOf(Result.File))).Files;
    erase_if(Templates, [&, Header = Header](StringRef File) {
      return !isTemplateOf(Header, File);
    });
    if (Templates.empty())
      continue;
    const std::string &Nearest =
        *max_element(Templates, [&](StringRef A, StringRef B) {
          return sharedDepth(A, Error.Message.Where.File) <
                 sharedDepth(B, Error.Message.Where.File);
        });
    Result.Failure = "the build makes '" + Header.str() + "' from '" +
                     relativePath(Nearest, workingDirectory()) +
                     "'; configure the build, and name its folder with -p";
    return;
  }
}

} // namespace cudalint
