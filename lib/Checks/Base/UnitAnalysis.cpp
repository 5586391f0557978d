//===- UnitAnalysis.cpp - The one analysis of a unit that all checks share ===//

#include "Checks/Base/UnitAnalysis.h"
#include "Execution/Execute.h"
#include <mutex>

namespace cudalint {

std::shared_ptr<Analysis> Analysis::of(clang::ASTContext &AST) {
  // clangd runs several units at once and reuses addresses, so the map holds
  // nothing alive: an entry ends with the checks of its unit.
  static std::mutex Lock;
  static std::map<const clang::ASTContext *, std::weak_ptr<Analysis>> Known;
  const std::scoped_lock Guard(Lock);
  for (auto Entry = Known.begin(); Entry != Known.end();)
    Entry = Entry->second.expired() ? Known.erase(Entry) : std::next(Entry);
  std::shared_ptr<Analysis> Shared = Known[&AST].lock();
  if (!Shared)
    Known[&AST] = Shared = std::make_shared<Analysis>(AST);
  return Shared;
}

Queries &Analysis::queries() {
  if (!Ask) {
    execute(AST, Code, Record);
    Ask.emplace(Record);
  }
  return *Ask;
}

} // namespace cudalint
