//===- LaunchRules.h - What the runtime demands of one launch -------------===//

#ifndef CUDALINT_FAULTS_LAUNCH_LAUNCHRULES_H
#define CUDALINT_FAULTS_LAUNCH_LAUNCHRULES_H

#include "Cuda/Architectures.h"
#include "Trace/Trace.h"

namespace cudalint {

/// One way for a launch to be refused.
struct LaunchRule {
  enum class Kind {
    Grid,
    Block,
    Threads,
    LaunchBounds,
    /// More shared memory than any opt-in gives, or than the launch has.
    SharedMaximum,
    SharedDefault,
    SharedRequested,
    ClusterSize,
    ClusterMultiple,
    EmptyGrid,
    EmptyBlock,
  };
  Kind About;
  unsigned Axis;
  Term Value, Limit;
  /// The condition under which the launch is refused.
  Term Fails;
  /// The architecture that sets the limit; empty if all current ones do.
  llvm::StringRef Target;
  /// The call that set the limit, or opted another kernel in.
  const KernelAttribute *OptIn = nullptr;

  bool isAboutEmptiness() const {
    return About == Kind::EmptyGrid || About == Kind::EmptyBlock;
  }
};

/// The bytes of the `__shared__` variables that the launch's kernel uses.
int64_t staticSharedBytes(const Launch &L);

class LaunchRules {
public:
  /// Targets is not empty, and outlives the rules.
  LaunchRules(Trace &Record, llvm::ArrayRef<Limits> Targets);

  /// The rules that L might break, the most telling first.
  llvm::SmallVector<LaunchRule> of(const EntryPoint &Entry,
                                   const Launch &L) const;

private:
  using RuleList = llvm::SmallVector<LaunchRule>;

  LaunchRule atMost(LaunchRule::Kind About, unsigned Axis, Term Value,
                    llvm::function_ref<int64_t(const Limits &)> Limit) const;
  void addSharedRules(const EntryPoint &Entry, const Launch &L,
                      RuleList &Rules) const;
  void addClusterRules(const Launch &L, RuleList &Rules) const;

  TermPool &Terms;
  llvm::ArrayRef<Limits> Targets;
  std::vector<std::pair<const EntryPoint *, const KernelAttribute *>>
      Attributes;
  /// Kernels that are handed to an unseen function, which may opt them in.
  llvm::DenseSet<const clang::FunctionDecl *> HandedOut;
};

} // namespace cudalint

#endif // CUDALINT_FAULTS_LAUNCH_LAUNCHRULES_H
