//===- WholeSizes.h - Sizes that any tile divides -------------------------===//

#ifndef CUDALINT_FAULTS_CORE_WHOLESIZES_H
#define CUDALINT_FAULTS_CORE_WHOLESIZES_H

#include "Faults/Core/Queries.h"

namespace cudalint {

/// Whether Fails is true also when the inputs that S chose are multiples of
/// 256, or else the path allows no such inputs. A kernel that walks an input in
/// tiles may well ask for whole ones.
bool holdsForWholeSizes(Queries &Ask, const Launch &L, const Scenario &S,
                        llvm::function_ref<bool(const Scenario &)> Fails);

} // namespace cudalint

#endif // CUDALINT_FAULTS_CORE_WHOLESIZES_H
