//===- WitnessWording.cpp - Puts the values of a witness into words -------===//

#include "Checks/Wording/WitnessWording.h"
#include "Trace/Naming.h"
#include "llvm/ADT/StringExtras.h"

namespace cudalint {

std::string describe(const InputSet &Inputs, const Valuation &V) {
  llvm::SmallVector<std::string> Parts;
  for (Term Input : Inputs)
    if (const std::optional<Wide> Value = V.value(Input))
      Parts.push_back(
          (Input->Info->Name.empty() ? "an input" : Input->Info->Name) + " = " +
          toString(*Value));
  return llvm::join(Parts, ", ");
}

std::string when(const InputSet &Inputs, const Valuation &V) {
  const std::string Values = describe(Inputs, V);
  return Values.empty() ? "" : ", when " + Values;
}

static unsigned axesIn(const Extents &E, const Valuation &V) {
  unsigned Axes = 3;
  while (Axes > 1 && V.range(E[Axes - 1]).is(1))
    --Axes;
  return Axes;
}

static std::string describeIndex(const Extents &Index, const Extents &Size,
                                 const Valuation &V) {
  llvm::SmallVector<std::string> Parts;
  for (unsigned Axis = 0; Axis < axesIn(Size, V); ++Axis)
    Parts.push_back(toString(V.range(Index[Axis]).Lo));
  return Parts.size() == 1 ? Parts.front() : "(" + llvm::join(Parts, ",") + ")";
}

std::string describeThread(const KernelRun &Run, const Valuation &V) {
  return "thread " + describeIndex(Run.ThreadIndex, Run.Size.Block, V) +
         " of block " + describeIndex(Run.BlockIndex, Run.Size.Grid, V);
}

std::string describe(const Extents &E, const Valuation &V) {
  llvm::SmallVector<std::string> Parts;
  bool AllKnown = true;
  for (unsigned Axis = 0; Axis < axesIn(E, V); ++Axis) {
    const std::optional<Wide> Value = V.value(E[Axis]);
    AllKnown &= Value.has_value();
    Parts.push_back(Value ? toString(*Value) : toString(E[Axis]));
  }
  return llvm::join(Parts, AllKnown ? "x" : " by ");
}

std::string describeElement(const Access &A, const Valuation &V) {
  const Region &Memory = *A.Memory;
  std::string Name = nameInQuotes(Memory);
  if (Memory.Declaration && Memory.Size && Memory.Size->isConstant(A.Bytes))
    return Name;
  return "element " + toString(V.range(A.Offset).Lo / A.Bytes) + " of " + Name;
}

} // namespace cudalint
