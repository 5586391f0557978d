//===- LargeScenario.h - The largest inputs that are still ordinary -------===//

#ifndef CUDALINT_FAULTS_CORE_LARGESCENARIO_H
#define CUDALINT_FAULTS_CORE_LARGESCENARIO_H

#include "Faults/Core/Queries.h"

namespace cudalint {

/// Asks for equal powers of two, as large as leaves every buffer and the grid
/// ordinary. There is no such request for a launch without inputs.
std::optional<ScenarioRequest> largeRequest(Queries &Ask, const Launch &L);

} // namespace cudalint

#endif // CUDALINT_FAULTS_CORE_LARGESCENARIO_H
