//===- Unit.h - One parse, with all that it needs -------------------------===//

#ifndef CUDALINT_FRONTEND_PROJECT_UNIT_H
#define CUDALINT_FRONTEND_PROJECT_UNIT_H

#include "Cuda/UnitIndex.h"
#include "Frontend/Flags/BuildFlags.h"
#include "Frontend/Flags/Toolkit.h"
#include "Report/Finding.h"
#include <map>
#include <string>
#include <vector>

namespace cudalint {

/// A host's C++ file is parsed as CUDA, so that it sees the project's headers
/// as the CUDA files do, and shares their precompiled headers.
enum class Language { Cuda, HostCxx, HostC };

struct Unit {
  /// An absolute path.
  std::string File;
  BuildFlags Flags;
  Toolkit Cuda;
  /// The file may be part of another unit, and is parsed alone only if no other
  /// has read it.
  bool MayBeFragment = false;
  /// Texts that stand in for the files at these real paths.
  std::map<std::string, std::string> Unsaved = {};
  Language WrittenIn = Language::Cuda;
};

struct UnitOutcome {
  UnitResult Result;
  /// The real paths of the project's files that the parse entered.
  std::vector<std::string> Entered;
  UnitIndex Index;
};

/// The outcome of a unit that could not be analysed.
inline UnitOutcome failedUnit(std::string File, std::string Why) {
  UnitOutcome Outcome;
  Outcome.Result.File = std::move(File);
  Outcome.Result.Failure = std::move(Why);
  return Outcome;
}

} // namespace cudalint

#endif // CUDALINT_FRONTEND_PROJECT_UNIT_H
