//===- LoadedIndices.h - Indices that come from data ----------------------===//

#ifndef CUDALINT_FAULTS_DATA_LOADEDINDICES_H
#define CUDALINT_FAULTS_DATA_LOADEDINDICES_H

#include "Faults/Bounds/AccessFaults.h"

namespace cudalint {

/// Looks for threads that leave a buffer at a place that data decides, where
/// the program fixes that data or its range. Each fault's access is a copy in
/// Kept, with formulas for the data.
std::vector<AccessFault> findLoadedOverruns(Queries &Ask,
                                            std::deque<Access> &Kept);

} // namespace cudalint

#endif // CUDALINT_FAULTS_DATA_LOADEDINDICES_H
