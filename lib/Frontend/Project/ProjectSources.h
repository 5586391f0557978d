//===- ProjectSources.h - The sources around the named paths --------------===//

#ifndef CUDALINT_FRONTEND_PROJECT_PROJECTSOURCES_H
#define CUDALINT_FRONTEND_PROJECT_PROJECTSOURCES_H

#include "Frontend/Program/Neighbours.h"
#include "Frontend/Project/CompilationDatabase.h"
#include "llvm/ADT/SetVector.h"

namespace cudalint {

class ProjectSources {
public:
  /// Adds the project that Path is part of: its build, or else its tree.
  void addAround(llvm::StringRef Path, bool IsFolder, const Database *Build);
  /// The C, C++ and CUDA sources of those, each once.
  const std::vector<Candidate> &list();

private:
  llvm::SetVector<const Database *> Builds;
  /// The named folders, and with false those of named files.
  std::set<std::pair<std::string, bool>> Folders;
  std::optional<std::vector<Candidate>> Listed;
};

} // namespace cudalint

#endif // CUDALINT_FRONTEND_PROJECT_PROJECTSOURCES_H
