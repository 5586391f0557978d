//===- WholeSizes.cpp - Sizes that any tile divides -----------------------===//

#include "Faults/Core/WholeSizes.h"

namespace cudalint {

bool holdsForWholeSizes(Queries &Ask, const Launch &L, const Scenario &S,
                        llvm::function_ref<bool(const Scenario &)> Fails) {
  constexpr Wide Tile = 256;
  const ScenarioMaker &Maker = Ask.makerFor(L);
  if (S.Kind == Scenario::Sort::Defaults || Maker.sizeInputs().empty())
    return true;
  // The sizes keep their order, since swapped extents fail only one way round.
  llvm::SmallVector<Wide> Chosen;
  for (Term Input : Maker.sizeInputs())
    Chosen.push_back(S.FixedInputs.value(Input).value_or(1));
  ScenarioRequest Request = Maker.ordinaryRequests().front();
  Request.Kind = Scenario::Sort::Special;
  Request.Values.clear();
  for (auto [Input, Value] : llvm::zip(Maker.sizeInputs(), Chosen)) {
    const Wide Rank = llvm::count_if(
        Chosen, [Own = Value](Wide Other) { return Other < Own; });
    Request.Values.push_back(S.BlockInputs.contains(Input)
                                 ? Value
                                 : Tile * (Rank + 1 + Value / Tile));
  }
  const std::optional<Scenario> Whole = Maker.make(Request);
  return !Whole || Fails(*Whole);
}

} // namespace cudalint
