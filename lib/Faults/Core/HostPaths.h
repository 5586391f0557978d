//===- HostPaths.h - Whether things on the host happen in one run ---------===//

#ifndef CUDALINT_FAULTS_CORE_HOSTPATHS_H
#define CUDALINT_FAULTS_CORE_HOSTPATHS_H

#include "Faults/Core/Queries.h"

namespace cudalint {

/// P, and Condition after it.
Path narrowed(Trace &Record, Path P, Term Condition);

/// Whether a condition of one path is negated by the other.
bool excludes(Path A, Path B);

/// Whether a run can take both paths.
bool canMeet(Queries &Ask, Path First, Path Second);

/// The conditions that give Inputs the ordinary values nearest to Wanted which
/// Paths and Conditions allow. The last wanted value repeats.
std::optional<llvm::SmallVector<Term>>
pinInputs(Queries &Ask, llvm::ArrayRef<Path> Paths,
          llvm::ArrayRef<Term> Conditions, const InputSet &Inputs,
          llvm::ArrayRef<Wide> Wanted);

} // namespace cudalint

#endif // CUDALINT_FAULTS_CORE_HOSTPATHS_H
