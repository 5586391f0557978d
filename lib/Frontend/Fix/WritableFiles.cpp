//===- WritableFiles.cpp - The files that a fix may change ----------------===//

#include "Frontend/Fix/WritableFiles.h"
#include "Frontend/Project/SourceTree.h"
#include "Support/FileNames.h"
#include "Support/ReplaceFile.h"

using namespace llvm;

namespace cudalint {

WritableFiles::WritableFiles(ArrayRef<std::string> Paths) {
  for (const std::string &Path : Paths) {
    const std::string Full = fullPath(Path), Real = realPath(Full);
    std::string Top = checkoutOf(Full);
    if (Top.empty())
      Top = checkoutOf(Real);
    if (Top.empty())
      Others.insert(Real);
    else
      Checkouts.insert(realPath(Top));
  }
}

Error WritableFiles::check(StringRef File) const {
  const std::string Real = realPath(File);
  auto Refuse = [&](StringRef Why) {
    return createStringError("'" + relativePath(Real, workingDirectory()) +
                             "' is " + Why);
  };
  // A submodule or a fetched dependency is a checkout of its own.
  if (!Checkouts.count(checkoutOf(Real)) &&
      none_of(Others, [&](StringRef Path) { return isWithin(Real, Path); }))
    return Refuse(Checkouts.empty() ? "not among the paths that were named"
                                    : "outside the checkout");
  return isReadOnly(Real) ? Refuse("read-only") : Error::success();
}

std::vector<std::string> projectPathsOf(const Request &Asked,
                                        ArrayRef<Unit> Units) {
  if (!Asked.Paths.empty())
    return Asked.Paths;
  std::vector<std::string> Sources;
  for (const Unit &Each : Units)
    Sources.push_back(realPath(Each.File));
  for (const std::string &Near : {Asked.BuildPath, std::string(".")})
    if (const std::string Top = checkoutOf(realPath(fullPath(Near)));
        !Top.empty() &&
        any_of(Sources, [&](StringRef File) { return isWithin(File, Top); }))
      return {Top};
  return Sources;
}

} // namespace cudalint
