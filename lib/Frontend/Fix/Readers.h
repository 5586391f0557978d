//===- Readers.h - The units that read the files to be fixed --------------===//

#ifndef CUDALINT_FRONTEND_FIX_READERS_H
#define CUDALINT_FRONTEND_FIX_READERS_H

#include "Frontend/Fix/FixTrial.h"

namespace cudalint {

class Readers {
public:
  /// Takes over the trial's known units, and lints those that the run left out.
  /// Edited has real paths.
  Readers(const std::set<std::string> &Edited, FixTrial &Trial);

  /// The units that read a file that the fix of F edits.
  std::set<const LintedUnit *> of(const Finding &F) const;

  /// Fails, with the reason, if the fix cannot be tried in one of them, or if
  /// that may use the code in a way that the fix does not suit.
  llvm::Error agreeTo(const Finding &F) const;

private:
  llvm::Error addIncluders(const std::set<std::string> &Edited,
                           const FixTrial &Trial);
  void lint(llvm::ArrayRef<Unit> More, const FixTrial &Trial);

  std::vector<LintedUnit> Units;
  std::map<std::string, std::set<const LintedUnit *>> ByFile;
  /// Why the units could not be sought; empty if they were.
  std::string Failure;
};

/// Relative to the working directory, for a message.
std::string quotedPath(llvm::StringRef Path);

} // namespace cudalint

#endif // CUDALINT_FRONTEND_FIX_READERS_H
