//===- Shards.h - The part of a plan that one machine takes ---------------===//

#ifndef CUDALINT_FRONTEND_PROJECT_SHARDS_H
#define CUDALINT_FRONTEND_PROJECT_SHARDS_H

#include "Frontend/Project/Plan.h"
#include "Report/Report.h"

namespace cudalint {

/// Keeps every Nth unit, in the order of the paths. A file that may be a
/// fragment stays with a unit that includes it.
void keepShard(Plan &Whole, Shard Part);

} // namespace cudalint

#endif // CUDALINT_FRONTEND_PROJECT_SHARDS_H
