//===- NearbyConditions.h - The part of a long path that matters most -----===//

#ifndef CUDALINT_FAULTS_CORE_NEARBYCONDITIONS_H
#define CUDALINT_FAULTS_CORE_NEARBYCONDITIONS_H

#include "Symbolic/Term.h"
#include <optional>

namespace cudalint {

/// Those of a long path's Conditions that speak only of the symbols in Values;
/// nothing if the path is short. A witness for them may not get the host along
/// the rest, so it shows only a possible fault.
std::optional<llvm::SmallVector<Term>>
nearbyConditions(llvm::ArrayRef<Term> Conditions, llvm::ArrayRef<Term> Values);

} // namespace cudalint

#endif // CUDALINT_FAULTS_CORE_NEARBYCONDITIONS_H
