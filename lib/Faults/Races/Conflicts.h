//===- Conflicts.h - When the order of two accesses matters ---------------===//
//
// Two unordered accesses to one place are harmless if either order gives the
// same result, as when both store the same value.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_FAULTS_RACES_CONFLICTS_H
#define CUDALINT_FAULTS_RACES_CONFLICTS_H

#include "Faults/Races/ThreadPair.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace cudalint {

class Conflicts {
public:
  explicit Conflicts(ThreadPair &Pair);

  /// The condition under which it matters whether the first thread's Early
  /// comes before the second one's Late, if they meet.
  Term matters(const Access &Early, const Access &Late);

private:
  void findUniform();
  /// Whether T may differ between the two threads.
  bool varies(Term T) const;
  Term differ(Term A, Term B, unsigned Depth = 0);
  Term storesDiffer(const Access &Early, const Access &Late);
  Term readMatters(const Access &Write, const Access &Read);

  ThreadPair &Pair;
  TermPool &Terms;
  /// The regions whose contents decide a branch.
  llvm::SmallPtrSet<const Region *, 8> Tested;
  /// The shared regions whose contents differ from block to block.
  llvm::SmallPtrSet<const Region *, 8> PerBlock;
  /// The regions in which both threads keep copies of the same values.
  llvm::SmallPtrSet<const Region *, 8> Uniform;
  llvm::DenseMap<std::pair<Term, Term>, Term> Differences;
};

} // namespace cudalint

#endif // CUDALINT_FAULTS_RACES_CONFLICTS_H
