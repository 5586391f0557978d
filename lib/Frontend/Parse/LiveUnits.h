//===- LiveUnits.h - The parsed units that runs across files share --------===//

#ifndef CUDALINT_FRONTEND_PARSE_LIVEUNITS_H
#define CUDALINT_FRONTEND_PARSE_LIVEUNITS_H

#include "Frontend/Parse/LintAction.h"

#include <deque>

namespace cudalint {

class LiveUnits {
public:
  explicit LiveUnits(RewritingFileSystem &Files) : Files(Files) {}
  ~LiveUnits();

  /// Gives a new run's source manager the places of the units so far.
  void startRun(clang::SourceManager &Shared);
  /// The code of Work, for which Parse is called unless a run has done so; null
  /// if it has errors. The files that it reads count as seen either way.
  const clang::ASTContext *load(const Unit &Work, clang::SourceManager &Shared,
                                llvm::function_ref<void(LiveUnit &)> Parse);

private:
  struct Loaded {
    std::string File;
    std::vector<std::string> Flags;
    LiveUnit Code;
    llvm::StringSet<> Read = {};
  };

  RewritingFileSystem &Files;
  /// In the order of their places, which lie from First to below End.
  std::deque<Loaded> Units;
  unsigned First = 0, End = 0;
};

} // namespace cudalint

#endif // CUDALINT_FRONTEND_PARSE_LIVEUNITS_H
