//===- Printable.h - Users' text, made safe to show -----------------------===//

#ifndef CUDALINT_SUPPORT_PRINTABLE_H
#define CUDALINT_SUPPORT_PRINTABLE_H

#include "llvm/ADT/StringRef.h"
#include <string>

namespace cudalint {

/// Text with each invalid sequence replaced by U+FFFD.
std::string validUtf8(llvm::StringRef Text);

/// Text as it is if it is UTF-8, and otherwise converted from Latin-1.
std::string utf8OrLatin1(llvm::StringRef Text);

/// Text as one line that cannot steer a terminal. As in Clang's diagnostics,
/// tabs become spaces, and what cannot be printed becomes <U+001B> or <E9>.
std::string printable(llvm::StringRef Text);

/// How many cells of a terminal printable(Text) takes.
unsigned printedWidth(llvm::StringRef Text);

} // namespace cudalint

#endif // CUDALINT_SUPPORT_PRINTABLE_H
