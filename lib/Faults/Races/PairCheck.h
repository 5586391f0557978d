//===- PairCheck.h - Whether two accesses race ----------------------------===//

#ifndef CUDALINT_FAULTS_RACES_PAIRCHECK_H
#define CUDALINT_FAULTS_RACES_PAIRCHECK_H

#include "Faults/Races/BarrierOrder.h"
#include "Faults/Races/Conflicts.h"
#include "Faults/Races/Races.h"

namespace cudalint {

/// Examines pairs of accesses for two threads that lie a given distance apart.
class PairCheck {
public:
  PairCheck(Queries &Ask, const Launch &L, const Scenario &S, Apart Distance)
      : Pair(Ask, L, S, Distance), Order(Pair), Values(Pair), Terms(Ask.Terms) {
  }

  ThreadPair Pair;
  BarrierOrder Order;

  /// What a race takes besides meeting, or nothing if cheap reasons rule it
  /// out.
  llvm::SmallVector<Term> conditions(const Access &Early, const Access &Late);
  std::optional<Race> find(const Access &Early, const Access &Late,
                           llvm::ArrayRef<Term> Conditions);

  Decision submit(const Race &R);

  /// Conditions, for threads outside the last blocks, which may be partly idle.
  llvm::SmallVector<Term> inFullBlocks(llvm::ArrayRef<Term> Conditions);

private:
  struct Facts {
    Reach Way;
    Interval Offsets;
  };
  const Facts &factsOf(const Access &A);

  Answer findMeeting(const Access &Early, const Access &Late,
                     llvm::ArrayRef<Term> Conditions);
  bool isPrivate(const Access &A);
  bool mayGrant(const Reach &A, const Reach &B, const Region *Memory) const;

  Conflicts Values;
  TermPool &Terms;
  std::map<const Access *, Facts> Known;
  llvm::DenseMap<Term, bool> Private;
};

} // namespace cudalint

#endif // CUDALINT_FAULTS_RACES_PAIRCHECK_H
