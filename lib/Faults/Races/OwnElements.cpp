//===- OwnElements.cpp - An index that gives each thread its own element --===//

#include "Faults/Races/OwnElements.h"

namespace cudalint {

static bool isLinear(Term T, unsigned &Fuel) {
  if (!T->has(mark::Coordinate) || T->is(Op::Symbol))
    return true;
  if (Fuel == 0 || T->Ty.Float || T->Ty.Bits < 32)
    return false;
  --Fuel;
  const bool Scales = T->is(Op::Mul) && !(T->Ops[0]->has(mark::Coordinate) &&
                                          T->Ops[1]->has(mark::Coordinate));
  return (Scales ||
          llvm::is_contained({Op::Add, Op::Sub, Op::Cast}, T->Kind)) &&
         llvm::all_of(T->operands(),
                      [&](Term Operand) { return isLinear(Operand, Fuel); });
}

bool isOwnElement(const ThreadPair &Pair, Term Offset) {
  unsigned Fuel = 64;
  if (Offset->has(mark::Iteration | mark::PartlyOpaque) ||
      !isLinear(Offset, Fuel))
    return false;
  const KernelRun &Run = *Pair.L.Run;
  Valuation V = Pair.S.FixedInputs;
  llvm::SmallVector<std::pair<Term, int64_t>, 6> Axes;
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    V.set(Run.ThreadIndex[Axis], 0);
    V.set(Run.BlockIndex[Axis], 0);
    Axes.push_back({Run.ThreadIndex[Axis], Pair.S.Block[Axis]});
    if (Pair.Distance == Apart::Blocks)
      Axes.push_back({Run.BlockIndex[Axis], Pair.S.Grid[Axis]});
  }
  const std::optional<Wide> Origin = V.value(Offset);
  if (!Origin)
    return false;
  llvm::SmallVector<std::pair<Wide, int64_t>, 6> Strides;
  for (const auto &[Index, Extent] : Axes)
    if (Extent > 1) {
      V.set(Index, 1);
      const Wide Step = V.range(Offset).Lo - *Origin;
      V.set(Index, 0);
      Strides.push_back({Step < 0 ? -Step : Step, Extent});
    }
  llvm::sort(Strides);
  Wide Span = 0;
  for (const auto &[Stride, Extent] : Strides) {
    if (Stride <= Span)
      return false;
    Span += Stride * (Extent - 1);
  }
  // A 32-bit index that spans less cannot wrap onto itself.
  return Span <= UINT32_MAX;
}

} // namespace cudalint
