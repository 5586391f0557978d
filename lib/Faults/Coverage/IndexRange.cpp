//===- IndexRange.cpp - The values that an index takes over a grid --------===//

#include "Faults/Coverage/IndexRange.h"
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

namespace {

/// A constant plus multiples of parts that are not sums themselves.
class LinearForm {
public:
  explicit LinearForm(const Valuation &FixedInputs)
      : FixedInputs(FixedInputs) {}

  /// Adds Factor times Value; returns false if that is not linear.
  bool add(Term Value, Wide Factor) {
    constexpr Wide MaxFactor = Wide(1) << 48;
    Term T = withoutCasts(Value);
    if (Fuel-- == 0 || T->Ty.Float || Factor > MaxFactor || Factor < -MaxFactor)
      return false;
    if (const std::optional<Wide> Known = fixed(T)) {
      Constant += Factor * *Known;
      return true;
    }
    switch (T->Kind) {
    case Op::Add:
    case Op::Sub:
      return add(T->Ops[0], Factor) &&
             add(T->Ops[1], T->is(Op::Add) ? Factor : -Factor);
    case Op::Mul:
      for (unsigned Side : {0, 1})
        if (const std::optional<Wide> By = fixed(T->Ops[Side]))
          return add(T->Ops[1 - Side], Factor * *By);
      return false;
    case Op::Shl: {
      const std::optional<Wide> By = fixed(T->Ops[1]);
      return By && Interval{0, 32}.contains(*By) &&
             add(T->Ops[0], Factor * (Wide(1) << int(*By)));
    }
    default:
      Parts[T] += Factor;
      return varies(T) &&
             llvm::is_contained(
                 {Op::Symbol, Op::Div, Op::Shr, Op::Rem, Op::BitAnd}, T->Kind);
    }
  }

  Wide Constant = 0;
  llvm::SmallMapVector<Term, Wide, 4> Parts;

private:
  /// A coordinate that is always 0 still shows how the index is meant to move.
  std::optional<Wide> fixed(Term T) const {
    return T->has(mark::Coordinate) ? std::nullopt : FixedInputs.value(T);
  }

  const Valuation &FixedInputs;
  unsigned Fuel = 64;
};

} // namespace

std::optional<IndexRange> indexRangeOf(Queries &Ask, const KernelRun &Run,
                                       const Scenario &S, Term Index,
                                       Path When) {
  LinearForm Form(S.FixedInputs);
  if (!Form.add(Index, 1))
    return std::nullopt;
  IndexRange Result{Form.Constant, 0, 0, {}};
  ThreadRanges Ranges(Run, S);
  llvm::SmallVector<std::pair<Wide, Wide>> FactorsAndSpans;
  for (const auto &[Part, Factor] : Form.Parts) {
    if (Factor < 0)
      return std::nullopt;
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
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    Result.PerBlock[Axis] = Form.Parts.lookup(Run.BlockIndex[Axis]);
  return Result;
}

} // namespace cudalint
