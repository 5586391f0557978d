//===- UncheckedLaunches.h - Launches whose error nobody reads ------------===//
//
// The error of a launch stays until cudaGetLastError takes it, so any later
// read whose result is used is a check, unless a dropped one came first.
//
//===----------------------------------------------------------------------===//

#ifndef CUDALINT_FAULTS_ERRORS_UNCHECKEDLAUNCHES_H
#define CUDALINT_FAULTS_ERRORS_UNCHECKEDLAUNCHES_H

#include "Faults/Core/Queries.h"

namespace cudalint {

struct UncheckedLaunch {
  const EntryPoint *Entry;
  const Launch *Site;
  /// A read of the last error that is used on other paths only.
  const Status *Bypassed = nullptr;
  /// A cudaGetLastError whose result is dropped.
  const Status *Cleared = nullptr;
  /// A checked synchronisation or copy, which looks like a check but is none.
  const Status *Mistaken = nullptr;
  Decision Level = {};
};

struct LaunchCheckRules {
  /// Whether a call that was not followed counts as a check.
  llvm::function_ref<bool(const UnseenCall &)> Checks;
  /// Whether a launch needs no answer.
  llvm::function_ref<bool(const EntryPoint &, const Launch &)> Skips;
  /// The run has come from callers in other files.
  bool IsAcrossFiles = false;
};

/// Calls Report for each launch that some normal path leaves unchecked.
void findUncheckedLaunches(
    Queries &Ask, LaunchCheckRules Rules,
    llvm::function_ref<void(const UncheckedLaunch &)> Report);

} // namespace cudalint

#endif // CUDALINT_FAULTS_ERRORS_UNCHECKEDLAUNCHES_H
