//===- ThreadRanges.cpp - Ranges over all threads of a scenario -----------===//

#include "Faults/Core/ThreadRanges.h"

namespace cudalint {

ThreadRanges::ThreadRanges(const KernelRun &Run, const Scenario &S)
    : FixedInputs(S.FixedInputs) {
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    if (S.Block[Axis])
      Known[Run.ThreadIndex[Axis]] = {0, S.Block[Axis] - 1};
    if (S.Grid[Axis])
      Known[Run.BlockIndex[Axis]] = {0, S.Grid[Axis] - 1};
  }
}

Interval ThreadRanges::range(Term T) {
  if (auto Found = Known.find(T); Found != Known.end())
    return Found->second;
  if (!T->has(mark::Coordinate) || T->Arity == 0 || T->is(Op::Opaque))
    return FixedInputs.range(T);
  std::array<Interval, 3> Operands;
  for (unsigned I = 0; I < T->Arity; ++I)
    Operands[I] = range(T->Ops[I]);
  return Known[T] = rangeOf(*T, Operands);
}

} // namespace cudalint
