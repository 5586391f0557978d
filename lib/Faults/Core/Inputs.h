//===- Inputs.h - How a value depends on the program's inputs -------------===//

#ifndef CUDALINT_FAULTS_CORE_INPUTS_H
#define CUDALINT_FAULTS_CORE_INPUTS_H

#include "Symbolic/TermPool.h"
#include "Symbolic/Valuation.h"
#include "llvm/ADT/SetVector.h"

namespace cudalint {

using InputSet = llvm::SmallSetVector<Term, 4>;

/// The largest size that counts as ordinary, in elements.
constexpr Wide OrdinarySize = Wide(1) << 24;

/// The operand that a choice, a minimum or a maximum yields under V, or null.
Term takenOperand(Term T, const Valuation &V);

/// The inputs that Values are computed from under V. An input that only picks
/// a branch is not among them; one that limits a turn is.
InputSet liveInputs(llvm::ArrayRef<Term> Values, const Valuation &V);

/// The inputs that Values are computed from on any branch.
InputSet valueInputs(llvm::ArrayRef<Term> Values);

/// The condition under which Value comes from constants and defaults alone.
Term isDefault(TermPool &Terms, Term Value);

/// Whether a narrow operation inside Value leaves its type under V.
bool overflows(Term Value, const Valuation &V);

} // namespace cudalint

#endif // CUDALINT_FAULTS_CORE_INPUTS_H
