//===- SharedPlaces.h - Makes one source manager know several units -------===//
//
// A place is an offset into its unit's source manager, and two precompiled
// headers cannot share one manager. So each unit keeps its own, the units get
// offsets that do not overlap, and the manager that reports the findings gets a
// copy of all.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_FRONTEND_PARSE_SHAREDPLACES_H
#define CUDALINT_FRONTEND_PARSE_SHAREDPLACES_H

#include "clang/Basic/SourceManager.h"

namespace cudalint {

/// Makes the places of Own, which has none yet, begin where those of Shared
/// end.
void beginAfter(clang::SourceManager &Own, const clang::SourceManager &Shared);

/// Gives Shared the files and macro expansions that Own has got since, at the
/// same offsets. Own must outlive it.
void mirror(const clang::SourceManager &Own, clang::SourceManager &Shared);

} // namespace cudalint

#endif // CUDALINT_FRONTEND_PARSE_SHAREDPLACES_H
