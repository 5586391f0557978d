//===- Judge.h - Decides whether a broken obligation is reported ----------===//

#ifndef CUDALINT_FAULTS_JUDGE_JUDGE_H
#define CUDALINT_FAULTS_JUDGE_JUDGE_H

#include "Faults/Core/Obligation.h"
#include "Faults/Core/Queries.h"
#include "Faults/Judge/Decision.h"

namespace cudalint {

/// Values that break an obligation, and what the finder knows of them. It holds
/// facts only, and a finder gives those that its kind of fault has.
struct Counterexample {
  Obligation::Kind About;
  const Valuation &Witness;
  const Launch *Site = nullptr;
  const Scenario *Setting = nullptr;
  /// Whether the obligation is also broken in another scenario of the launch.
  llvm::function_ref<bool(const Scenario &)> FailsIn = {};
  /// It is broken whichever way the inputs or the branches go.
  bool FailsAlways = false;

  /// What the code asks for, such as an index; the guards on the way, which
  /// count only if something else has inputs; and what the program provides for
  /// it, such as a grid.
  llvm::SmallVector<Term> Demand = {}, Guards = {}, Supply = {};
  /// The size that is passed or is not reached.
  Term Size = nullptr;

  /// Pairs of the host's paths that one run must take.
  llvm::SmallVector<std::pair<Path, Path>, 1> Together = {};
  /// The way to the fault has a branch that the witness does not settle.
  bool NeedsFlag = false;

  const Event *At = nullptr;
  /// The access at fault; of a pair, the earlier.
  const Access *Touch = nullptr;
  /// The axis of the grid that is too long or is rounded.
  unsigned Axis = 0;
  /// Nothing keeps surplus threads out; the size is in the wrong unit; the
  /// thread at fault has an item of its own.
  bool Unguarded = false, WrongUnit = false, HasItem = false;
  /// The operation that overflows.
  Term Operation = nullptr;
  /// The bytes that one step of the index moves; 0 if there is no index.
  int64_t ElementBytes = 0;
  /// The first value of the index that no thread has.
  Wide Missing = 0;
  /// No thread moves along its axis, which the launch has forgotten.
  bool LacksAxis = false;

  /// Of a second thread: its values, its access and that access's offset.
  const Valuation *First = nullptr, *Second = nullptr;
  const Access *Rival = nullptr;
  Term RivalOffset = nullptr;
  /// Restates a term of the kernel for the second thread.
  llvm::function_ref<Term(Term)> ForSecond = {};
  bool InOneWarp = false, InOneBlock = false;
  /// It has returned, and whether it has skipped a write that is needed.
  bool HasReturned = false, SkipsWrite = false;
  /// What was never written is only handed to a caller, and follows what was.
  bool IsReturnedTail = false;
  /// Callers in other files check the launch on some paths, or some of the
  /// times.
  bool IsCheckedAtTimes = false;
  /// Code that is not followed is called on the way, and may do what is
  /// missing.
  bool HasUnseenHelper = false;
};

/// A fault is reported unless a plausible precondition excuses it, or it is
/// harmless. All such policy is here, in two tables.
Decision decide(Queries &Ask, const Counterexample &C);

/// For a wrong use of a pointer that needs only a run on both paths.
inline Decision decideOnPaths(Queries &Ask, Path First, Path Second,
                              bool NeedsFlag = false) {
  const Valuation Any;
  Counterexample C{Obligation::Kind::Pointer, Any};
  C.Together = {{First, Second}};
  C.NeedsFlag = NeedsFlag;
  return decide(Ask, C);
}

/// Whether Late reads from shared memory what Early wrote, and neither is
/// volatile, as in `s[t] = v; v = s[t ^ 1];`. The compiler may then move the
/// load before the store, so it does not help if the lanes run in step.
bool passesPlainValue(const Access &Early, const Access &Late);

} // namespace cudalint

#endif // CUDALINT_FAULTS_JUDGE_JUDGE_H
