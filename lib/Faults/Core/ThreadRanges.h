//===- ThreadRanges.h - Ranges over all threads of a scenario -------------===//
//
// A filter that costs one visit for each term. It knows no path, so it spares
// the solver only the questions that the shape alone answers.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_FAULTS_CORE_THREADRANGES_H
#define CUDALINT_FAULTS_CORE_THREADRANGES_H

#include "Faults/Core/Scenario.h"

namespace cudalint {

class ThreadRanges {
public:
  ThreadRanges(const KernelRun &Run, const Scenario &S);

  Interval range(Term T);

private:
  const Valuation &FixedInputs;
  llvm::DenseMap<Term, Interval> Known;
};

} // namespace cudalint

#endif // CUDALINT_FAULTS_CORE_THREADRANGES_H
