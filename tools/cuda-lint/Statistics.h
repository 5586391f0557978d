//===- Statistics.h - The figures of --statistics -------------------------===//

#ifndef CUDALINT_STATISTICS_H
#define CUDALINT_STATISTICS_H

#include "Report/Report.h"
#include "llvm/Support/raw_ostream.h"

namespace cudalint {

/// Prints what tells "clean" from "not understood".
void printStatistics(llvm::raw_ostream &OS, const Report &Results);

} // namespace cudalint

#endif // CUDALINT_STATISTICS_H
