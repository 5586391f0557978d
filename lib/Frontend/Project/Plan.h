//===- Plan.h - From the paths of a call to its units ---------------------===//

#ifndef CUDALINT_FRONTEND_PROJECT_PLAN_H
#define CUDALINT_FRONTEND_PROJECT_PLAN_H

#include "Frontend/Project/Unit.h"
#include <map>
#include <optional>

namespace cudalint {

struct Request {
  /// Files and folders; none stands for the whole database.
  std::vector<std::string> Paths;
  /// The paths stand for the CUDA files that are them or include them, if any.
  bool Affected = false;
  /// The database or its folder; empty to look for one.
  std::string BuildPath;
  /// The flags after "--". With them, no database is looked for.
  std::optional<BuildFlags> Flags;
  /// Flags for every unit, before and after its own.
  BuildFlags Before, After;
  /// The toolkit for every unit, if the user has named one.
  std::optional<Toolkit> Cuda;
  /// The targets that the user has named for every unit.
  std::vector<std::string> Targets;
};

struct Plan {
  std::vector<Unit> Units;
  /// The C and C++ files that call the runtime, or that have changed.
  std::vector<Unit> HostUnits;
  /// The rest of the project. It refers to the request, which must outlive it.
  std::shared_ptr<class Neighbours> Others;
  /// The paths that cannot even be tried.
  std::vector<UnitResult> Failures;
  /// The CUDA files that the build neither compiles nor includes.
  std::vector<std::string> LeftOut;
  /// For the real path of each file that a unit includes, the first such unit's
  /// file.
  std::map<std::string, std::string> Includers;
  /// What the user should know about the choices made.
  std::vector<std::string> Notes;
};

llvm::Expected<Plan> planUnits(const Request &Asked);

} // namespace cudalint

#endif // CUDALINT_FRONTEND_PROJECT_PLAN_H
