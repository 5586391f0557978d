//===- RawTokens.h - Source as tokens, without preprocessing --------------===//

#ifndef CUDALINT_FRONTEND_DIALECT_RAWTOKENS_H
#define CUDALINT_FRONTEND_DIALECT_RAWTOKENS_H

#include "llvm/ADT/StringRef.h"
#include <vector>

namespace cudalint {

/// The spelling of each token, as a part of Source, which must end before a
/// null character.
std::vector<llvm::StringRef> rawTokens(llvm::StringRef Source);

} // namespace cudalint

#endif // CUDALINT_FRONTEND_DIALECT_RAWTOKENS_H
