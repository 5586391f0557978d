//===- LibraryHeaders.h - The system headers to precompile ----------------===//
//
// A unit gets these ahead of its own code. That is exact for those that it
// starts with. Of later ones, only the standard library's and the toolkit's are
// taken, which mean the same wherever they are included, and none after a macro
// or a pragma that might configure them. They come first with and without the
// cache, so that it cannot change a result. A unit that names a heavy header of
// Thrust or a stream also gets the header that most of those include, so that
// units share a layer.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_FRONTEND_PARSE_LIBRARYHEADERS_H
#define CUDALINT_FRONTEND_PARSE_LIBRARYHEADERS_H

#include "Frontend/Dialect/RewritingFileSystem.h"
#include "Frontend/Project/Unit.h"

namespace clang {
class PreprocessorOptions;
} // namespace clang

namespace cudalint {

/// Texts that include them, each to be precompiled on top of the one before.
/// They are cut so that as many units as possible have the same.
std::vector<std::string> libraryLayersOf(const Unit &Work,
                                         RewritingFileSystem &Files);

/// Makes a parse read the layers after the prelude and the command's macros.
void includeFirst(llvm::ArrayRef<std::string> Layers,
                  clang::PreprocessorOptions &Options);

} // namespace cudalint

#endif // CUDALINT_FRONTEND_PARSE_LIBRARYHEADERS_H
