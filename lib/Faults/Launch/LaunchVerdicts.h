//===- LaunchVerdicts.h - Whether each launch fits, fails or is undecided -===//
//
// A launch fails if a certain fault was found in it. It fits only if, in each
// of its scenarios, every access is proved to stay inside its buffer, no index
// or guard can overflow, and no element is left without a thread.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_FAULTS_LAUNCH_LAUNCHVERDICTS_H
#define CUDALINT_FAULTS_LAUNCH_LAUNCHVERDICTS_H

#include "Faults/Core/Queries.h"
#include "Faults/Launch/LaunchRules.h"
#include "Trace/Summary.h"

namespace cudalint {

/// What stands in the way of a launch, and where in the source if anywhere.
struct Obstacle {
  std::string What;
  const clang::Stmt *At = nullptr;
};

struct Judgement {
  LaunchRow::Verdict Result;
  Obstacle Why;
};

/// "grid y", "shared memory".
std::string nameOf(const LaunchRule &Rule);

class LaunchVerdicts {
public:
  explicit LaunchVerdicts(Queries &Ask);

  Judgement of(const Launch &L) const;

  /// For each device access as written, whether it was shown to fit or to fail.
  const llvm::DenseMap<const clang::Stmt *, bool> &accesses() const {
    return Decided;
  }

private:
  void collectFailures();
  std::optional<Obstacle> doubtAboutAccesses(const Launch &L, Budget &Work);
  std::optional<Obstacle> doubtAboutIndices(const Followed &F, Budget &Work);

  Queries &Ask;
  /// By the launch, and by the run that equal launches share.
  llvm::DenseMap<const Event *, Obstacle> Refused;
  llvm::DenseMap<const KernelRun *, Obstacle> Failures, Doubts;
  llvm::DenseSet<const clang::Stmt *> Failing;
  llvm::DenseMap<const clang::Stmt *, bool> Decided;
};

} // namespace cudalint

#endif // CUDALINT_FAULTS_LAUNCH_LAUNCHVERDICTS_H
