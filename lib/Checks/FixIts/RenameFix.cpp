//===- RenameFix.cpp - Writes one library name for another ----------------===//

#include "Checks/FixIts/RenameFix.h"
#include "Checks/FixIts/Usage.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cudalint {

FixItHint renameFix(CharSourceRange Old, StringRef New, Analysis &Unit) {
  Usage &Uses = Usage::of(Unit);
  auto Hides = [&](const FunctionDecl *F) {
    return Unit.AST.getSourceManager()
               .getExpansionRange(F->getBody()->getSourceRange())
               .getAsRange()
               .fullyContains(Old.getBegin()) &&
           Uses.Names.hide(New, F);
  };
  if (Uses.Text.definesMacro(New) ||
      (!Uses.Text.mentionsOf(New).empty() &&
       llvm::any_of(Unit.Code.functions(), Hides)))
    return {};
  return FixItHint::CreateReplacement(Old, New);
}

} // namespace cudalint
