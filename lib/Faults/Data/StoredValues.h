//===- StoredValues.h - What a kernel finds where it loads ----------------===//
//
// A load is opaque in the trace. Where the program itself has filled the
// buffer, its version tells which value each element holds.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_FAULTS_DATA_STOREDVALUES_H
#define CUDALINT_FAULTS_DATA_STOREDVALUES_H

#include "Faults/Core/Queries.h"

namespace cudalint {

/// Whether no thread of the run may write to Memory.
bool onlyReads(const KernelRun &Run, const Region &Memory);

/// What is sure of a loaded integer, for a proof; true if nothing is.
Term factAbout(Queries &Ask, const Launch &L, Term Load);

/// Puts formulas in the place of the loads of one question, for a witness.
class StoredValues {
public:
  /// With ChoosesUnknown, a load of which nothing is known becomes a symbol.
  StoredValues(Queries &Ask, const Launch &L, bool ChoosesUnknown)
      : Ask(Ask), L(L), ChoosesUnknown(ChoosesUnknown) {}

  Term resolve(Term T);

  /// The formulas are right where these hold.
  llvm::SmallVector<Term> Given;
  /// The symbols that were made for random numbers, and for unknown data.
  llvm::SmallVector<Term> Random, Unknown;
  /// A formula depends on a branch on opaque data.
  bool HasChoice = false;

private:
  struct Element {
    Term Value, IsKnown;
  };
  Element elementAt(const Version *Held, Term Offset, ScalarType Ty,
                    unsigned Depth);
  Element storedBy(const struct Writer &W, Element Before, Term Offset,
                   unsigned Depth);
  Element entryAt(const Version &Table, Term Offset, ScalarType Ty,
                  unsigned Depth);
  Element pick(Term Condition, Element Then, Element Else);
  Element unknown(ScalarType Ty);
  Term anyValue(ScalarType Ty, llvm::SmallVectorImpl<Term> &Made);

  Queries &Ask;
  const Launch &L;
  const bool ChoosesUnknown;
  TermPool::Replacements Map;
  /// Two loads from one place give one value.
  llvm::DenseMap<std::tuple<const Region *, Term, unsigned>, Term> Loaded;
};

} // namespace cudalint

#endif // CUDALINT_FAULTS_DATA_STOREDVALUES_H
