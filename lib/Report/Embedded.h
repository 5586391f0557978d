//===- Embedded.h - Files that the build puts into the program ------------===//

#ifndef CUDALINT_REPORT_EMBEDDED_H
#define CUDALINT_REPORT_EMBEDDED_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace cudalint {

struct EmbeddedFile {
  /// Without its folder.
  llvm::StringRef Name;
  llvm::StringRef Text;
};

/// The checks' pages, and the HTML report's style and script. Embed.cmake
/// writes the definition.
llvm::ArrayRef<EmbeddedFile> embeddedFiles();

} // namespace cudalint

#endif // CUDALINT_REPORT_EMBEDDED_H
