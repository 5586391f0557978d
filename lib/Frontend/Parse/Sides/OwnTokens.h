//===- OwnTokens.h - The user's code as a side or a target sees it --------===//
//
// Only the preprocessor runs, and it leaves system headers unread. So it costs
// little to learn whether another parse would see anything new.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_FRONTEND_PARSE_SIDES_OWNTOKENS_H
#define CUDALINT_FRONTEND_PARSE_SIDES_OWNTOKENS_H

#include "Frontend/Dialect/RewritingFileSystem.h"
#include "Frontend/Parse/Sides/ArchitectureMacros.h"
#include "Frontend/Project/Unit.h"
#include <set>

namespace cudalint {

struct OwnToken {
  FileOffset Where;
  /// Counts the tokens that one use of a macro gives.
  unsigned Index;
  std::string Text;

  bool operator<(const OwnToken &Other) const {
    return std::tie(Where, Index, Text) <
           std::tie(Other.Where, Other.Index, Other.Text);
  }
};

/// Sorted.
using OwnTokens = std::vector<OwnToken>;

/// The tokens of the user's files in Work. Uses supplies the macros of system
/// headers. With Bodies, they are the host's.
OwnTokens scanOwnTokens(const Unit &Work, RewritingFileSystem &Files,
                        const MacroUses &Uses,
                        const DeviceBodies *Bodies = nullptr);

/// The tokens of Own that Other lacks.
OwnTokens onlyIn(const OwnTokens &Own, const OwnTokens &Other);

/// Where two scans of a unit differ, outside Ignored.
std::set<FileOffset> differences(const OwnTokens &A, const OwnTokens &B,
                                 const RangeSet &Ignored);

/// Work, to be parsed as the host sees it.
Unit hostSideOf(Unit Work);

} // namespace cudalint

#endif // CUDALINT_FRONTEND_PARSE_SIDES_OWNTOKENS_H
