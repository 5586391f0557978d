//===- OwnElements.h - An index that gives each thread its own element ----===//

#ifndef CUDALINT_FAULTS_RACES_OWNELEMENTS_H
#define CUDALINT_FAULTS_RACES_OWNELEMENTS_H

#include "Faults/Races/ThreadPair.h"

namespace cudalint {

/// Whether the pair's threads plainly differ in Offset: it is a sum of their
/// coordinates, each with a stride that passes all that the smaller ones span.
/// Most accesses are such, and the solver takes a thousand times as long.
bool isOwnElement(const ThreadPair &Pair, Term Offset);

} // namespace cudalint

#endif // CUDALINT_FAULTS_RACES_OWNELEMENTS_H
