//===- CopyUnits.h - Sizes of copies that are plainly in the wrong unit ---===//

#ifndef CUDALINT_FAULTS_MEMORY_COPYUNITS_H
#define CUDALINT_FAULTS_MEMORY_COPYUNITS_H

#include "Faults/Core/Queries.h"

namespace cudalint {

/// What the source says of a copy, beyond the numbers.
struct CopySpelling {
  struct Element {
    /// 0 if the type is not known.
    int64_t Bytes = 0;
    bool IsPointer = false, IsNumber = false;
    std::string Name;
  };
  struct Measure {
    int64_t Bytes;
    bool OfPointer;
    /// The operand is an expression, as in `sizeof(p)`.
    bool OfValue;
    std::string Text;
  };
  Element To, From;
  /// Each `sizeof` that the size is computed from.
  llvm::SmallVector<Measure, 1> Measures;
  /// The literals that the size is multiplied by.
  llvm::SmallVector<int64_t> Factors;
  /// The size is a share of something, or has a name that says bytes.
  bool Divides = false, SaysBytes = false;
  /// Some of the computation was not found.
  bool Incomplete = false;
};

struct UnitFault {
  enum class Sort { Elements, PointerSize, OtherType, UnequalElements };
  Sort Kind;
  const Copy::Side *Side;
  /// The buffer that shows the right size; null if none does.
  const Region *Memory;
  Wide Bytes;
  Valuation Witness;
  InputSet Inputs;
};

std::optional<UnitFault> findUnitFault(Queries &Ask, const Copy &C,
                                       const CopySpelling &Text);

} // namespace cudalint

#endif // CUDALINT_FAULTS_MEMORY_COPYUNITS_H
