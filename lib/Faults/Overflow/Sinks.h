//===- Sinks.h - The values that an overflow must not reach ---------------===//

#ifndef CUDALINT_FAULTS_OVERFLOW_SINKS_H
#define CUDALINT_FAULTS_OVERFLOW_SINKS_H

#include "Faults/Core/ThreadRanges.h"
#include "Faults/Overflow/ExactValue.h"

namespace cudalint {

struct Sink {
  enum class Sort : uint8_t { Index, Guard, Size, Shape };
  Sort Kind;
  Term Value;
  /// The access, the branch, or the launch or copy that needs the value.
  const Event *Use;
  /// The buffer that is indexed or sized.
  const Region *Memory = nullptr;
  /// The size of an element, for an access in a kernel; else 0.
  int64_t Bytes = 0;
};

/// The shapes, sizes and pointer offsets that a launch is given.
std::vector<Sink> sinksOf(Trace &Record, const Launch &L);
/// Those of all launches and copies, each once.
std::vector<Sink> sinksOf(Trace &Record, const EntryPoint &Entry);

/// The conditions under which the overflow of Step makes the sink wrong,
/// without the sink's path.
llvm::SmallVector<Term> overflowConditions(Queries &Ask, const Sink &To,
                                           const ExactValue::Step &Step);

/// The operations of one kernel run that its shape alone does not keep within
/// their types.
class OverflowSuspects {
public:
  OverflowSuspects(Queries &Ask, const KernelRun &Run, const Scenario &S);

  /// Visit is given the conditions for a wrong value, with the path. It returns
  /// whether to go on. Of the sinks at one place, only PerPlace are visited.
  /// Returns whether every suspect was visited.
  bool forEach(unsigned PerPlace,
               llvm::function_ref<bool(const Sink &, Term Operation,
                                       llvm::ArrayRef<Term> Conditions)>
                   Visit);

private:
  bool mayLeave(Term Operation);
  bool hasSuspect(Term Value);
  bool isIndex(Term Compared);
  llvm::SmallVector<ExactValue::Step> stepsOf(const Sink &To);

  Queries &Ask;
  ExactValue &Widen;
  const KernelRun &Run;
  ThreadRanges Ranges;
  llvm::DenseMap<Term, bool> Suspect;
  std::optional<llvm::DenseSet<Term>> IndexTerms;
};

} // namespace cudalint

#endif // CUDALINT_FAULTS_OVERFLOW_SINKS_H
