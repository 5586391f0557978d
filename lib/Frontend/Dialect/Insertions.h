//===- Insertions.h - Adds tokens that the source does not have -----------===//
//
// They go between the preprocessor and the parser, so every offset stays, and
// no finding or fix can quote them.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_FRONTEND_DIALECT_INSERTIONS_H
#define CUDALINT_FRONTEND_DIALECT_INSERTIONS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <string>

namespace clang {
class Preprocessor;
} // namespace clang

namespace cudalint {

/// Describes that Word, a keyword or a macro, is to follow the token that is
/// spelt at Offset of File.
std::string insertionOf(llvm::StringRef Word, llvm::StringRef File,
                        size_t Offset);

void insertTokens(llvm::ArrayRef<std::string> Insertions,
                  clang::Preprocessor &PP);

} // namespace cudalint

#endif // CUDALINT_FRONTEND_DIALECT_INSERTIONS_H
