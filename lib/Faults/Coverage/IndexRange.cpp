//===- IndexRange.cpp - The values that an index takes over a grid --------===//

#include "Faults/Coverage/IndexRange.h"
#include "Faults/Core/LinearForm.h"
#include "llvm/ADT/MapVector.h"
#include <numeric>

namespace cudalint {

static bool varies(Term T) {
  return T->has(mark::Coordinate | mark::Iteration);
}

Term coreOf(Term Index) {
  Term T = withoutCasts(Index);
  while (T->is(Op::Add) || T->is(Op::Sub) || T->is(Op::Mul) || T->is(Op::Shl)) {
    if (!varies(T->Ops[1]))
      T = withoutCasts(T->Ops[0]);
    else if (!varies(T->Ops[0]) && (T->is(Op::Add) || T->is(Op::Mul)))
      T = withoutCasts(T->Ops[1]);
    else
      break;
  }
  return T;
}

std::optional<IndexRange> indexRangeOf(Queries &Ask, const KernelRun &Run,
                                       const Scenario &S, Term Index,
                                       Path When) {
  const std::optional<LinearForm> Form = linearFormOf(Ask.Terms, Run, Index);
  const std::optional<Wide> Base =
      Form ? S.FixedInputs.value(Form->Base) : std::nullopt;
  if (!Base)
    return std::nullopt;
  IndexRange Result{*Base, 0, 0, {}};
  ThreadRanges Ranges(Run, S);
  llvm::SmallVector<std::pair<Wide, Wide>> FactorsAndSpans;
  for (const auto &[Part, By] : Form->Factors) {
    constexpr Wide MaxFactor = Wide(1) << 48;
    const Wide Factor = S.FixedInputs.value(By).value_or(-1);
    if (Factor < 0 || Factor > MaxFactor)
      return std::nullopt;
    for (unsigned Axis = 0; Axis < 3; ++Axis)
      if (Part == Run.BlockIndex[Axis])
        Result.PerBlock[Axis] = Factor;
    Interval Range = Ranges.range(Part);
    if (Part->has(mark::Iteration)) {
      llvm::SmallVector<Term> Uniform = conditionsOf(When);
      llvm::erase_if(Uniform, [](Term T) { return T->has(mark::Coordinate); });
      Range = Range.meet(Ask.Solver.bounds(Part, Uniform, S.FixedInputs));
    }
    if (Range.isEmpty() || Range.Lo < 0)
      return std::nullopt;
    Result.First += Factor * Range.Lo;
    Result.Step = std::gcd(int64_t(Result.Step), int64_t(Factor));
    FactorsAndSpans.push_back({Factor, Factor * (Range.Hi - Range.Lo)});
  }
  if (Result.Step == 0)
    return std::nullopt;
  llvm::sort(FactorsAndSpans);
  Wide Dense = Result.Step;
  for (const auto &[Factor, Span] : FactorsAndSpans)
    if (Factor <= Dense)
      Dense += Span;
  Result.Missing = Result.First + Dense;

  return Result;
}

} // namespace cudalint
