//===- WarpLadders.h - Sums within a warp that read past its end ----------===//
//
// In `s[t] += s[t + 16]` and so on down, the upper lanes read what the next
// warp writes. That is harmless where only the first lane's sum is used.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_FAULTS_RACES_WARPLADDERS_H
#define CUDALINT_FAULTS_RACES_WARPLADDERS_H

#include "Faults/Races/Races.h"

namespace cudalint {

/// Whether R is only such a read.
bool isReadPastWarp(const Trace &Record, const Race &R);

} // namespace cudalint

#endif // CUDALINT_FAULTS_RACES_WARPLADDERS_H
