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
    /// The block is not the one that `__block_size__` fixes.
    FixedBlock,
    /// An opt-in asks for more shared memory than the GPU has.
    OptInMaximum,
    /// More shared memory than any opt-in gives, or than the launch has.
    SharedMaximum,
    SharedDefault,
    SharedRequested,
    /// More blocks in a cluster than any opt-in gives, or than is portable.
    ClusterMaximum,
    ClusterSize,
    ClusterMultiple,
    /// The cluster is not the one that `__cluster_dims__` fixes.
    FixedCluster,
    EmptyGrid,
    EmptyBlock,
  };
  Kind About;
  unsigned Axis;
  Term Value, Limit;
  /// The condition under which the launch is refused.
  Term Fails;
  /// The limit depends on the target.
  bool OfTarget = false;
  /// The call that set the limit, or opted another kernel in.
  const KernelAttribute *OptIn = nullptr;

  bool isAboutEmptiness() const {
    return About == Kind::EmptyGrid || About == Kind::EmptyBlock;
  }
};

/// "grid y", "shared memory".
std::string nameOf(const LaunchRule &Rule);

/// The bytes of the `__shared__` variables that the launch's kernel uses.
int64_t staticSharedBytes(const Launch &L);

class LaunchRules {
public:
  explicit LaunchRules(Trace &Record);

  /// The rules that L might break, the most telling first.
  llvm::SmallVector<LaunchRule> of(const EntryPoint &Entry,
                                   const Launch &L) const;

private:
  using RuleList = llvm::SmallVector<LaunchRule>;

  LaunchRule atMost(LaunchRule::Kind About, unsigned Axis, Term Value,
                    llvm::function_ref<int64_t(const Limits &)> Limit) const;
  LaunchRule mustBe(LaunchRule::Kind About, unsigned Axis, Term Value,
                    Term Wanted) const;
  void addSharedRules(const EntryPoint &Entry, const Launch &L,
                      RuleList &Rules) const;
  void addOptInRules(const EntryPoint &Entry, const Launch &L,
                     RuleList &Rules) const;
  void addClusterRules(const Launch &L, RuleList &Rules) const;

  Trace &Record;
  TermPool &Terms;
  /// That code out of view has not opted in to more shared memory.
  Term NoOptIn;
  std::vector<std::pair<const EntryPoint *, const KernelAttribute *>>
      Attributes;
  /// Kernels that are handed to an unseen function, which may opt them in.
  llvm::DenseSet<const clang::FunctionDecl *> HandedOut;
};

} // namespace cudalint

#endif // CUDALINT_FAULTS_LAUNCH_LAUNCHRULES_H
