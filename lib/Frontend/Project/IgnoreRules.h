//===- IgnoreRules.h - The patterns of .gitignore files -------------------===//

#ifndef CUDALINT_FRONTEND_PROJECT_IGNORERULES_H
#define CUDALINT_FRONTEND_PROJECT_IGNORERULES_H

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace cudalint {

/// Works without git, so that an unpacked archive is treated as its checkout.
class IgnoreRules {
public:
  /// Adds the lines of a .gitignore in Folder, which overrule earlier ones.
  void add(llvm::StringRef Text, llvm::StringRef Folder);

  bool ignores(llvm::StringRef Path, bool IsFolder) const;

private:
  struct Rule {
    std::string Folder;
    std::vector<std::string> Parts;
    bool Negated = false;
    bool FoldersOnly = false;
  };

  std::vector<Rule> Rules;
};

} // namespace cudalint

#endif // CUDALINT_FRONTEND_PROJECT_IGNORERULES_H
