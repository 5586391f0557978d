//===- Naming.h - What messages call a region -----------------------------===//

#ifndef CUDALINT_TRACE_NAMING_H
#define CUDALINT_TRACE_NAMING_H

#include "Trace/Region.h"

namespace cudalint {

/// The user's name for a region, in quotes, or else words for it.
inline std::string nameInQuotes(const Region &Memory) {
  return Memory.Name.empty() ? "the buffer" : "'" + Memory.Name.str() + "'";
}

} // namespace cudalint

#endif // CUDALINT_TRACE_NAMING_H
