//===- OwnElements.cpp - An index that gives each thread its own element --===//

#include "Faults/Races/OwnElements.h"
#include "Faults/Core/LinearForm.h"

namespace cudalint {

bool isOwnElement(const ThreadPair &Pair, Term Offset) {
  const KernelRun &Run = *Pair.L.Run;
  bool IsNarrow = false;
  walk(Offset, mark::Coordinate,
       [&](Term T) { return !(IsNarrow |= T->Ty.Bits < 32); });
  const std::optional<LinearForm> Form =
      IsNarrow || Offset->has(mark::Iteration | mark::PartlyOpaque)
          ? std::nullopt
          : linearFormOf(Pair.Ask.Terms, Run, Offset);
  if (!Form || !llvm::all_of(Form->Factors, [](const auto &Part) {
        return Part.first->is(Op::Symbol);
      }))
    return false;

  llvm::SmallVector<std::pair<Wide, int64_t>, 6> Strides;
  auto Add = [&](Term Index, int64_t Extent) {
    Term Factor = Form->Factors.lookup(Index);
    const Wide Step = Factor ? Pair.S.FixedInputs.value(Factor).value_or(0) : 0;
    if (Extent > 1)
      Strides.push_back({Step < 0 ? -Step : Step, Extent});
  };
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    Add(Run.ThreadIndex[Axis], Pair.S.Block[Axis]);
    if (Pair.Distance == Apart::Blocks)
      Add(Run.BlockIndex[Axis], Pair.S.Grid[Axis]);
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
