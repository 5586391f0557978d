//===- Sides.cpp - Code that host and device see differently --------------===//

#include "Cuda/Sides.h"
#include "clang/AST/Attr.h"

using namespace clang;

namespace cudalint {

static std::string spellingOf(SideMark Mark) {
  return "cuda-lint side " + std::to_string(int(Mark));
}

void addMark(const Decl *D, SideMark Mark) {
  const_cast<Decl *>(D)->addAttr(AnnotateAttr::CreateImplicit(
      D->getASTContext(), spellingOf(Mark), /*Args=*/nullptr, /*ArgsSize=*/0));
}

bool hasMark(const Decl *D, SideMark Mark) {
  return llvm::any_of(D->specific_attrs<AnnotateAttr>(),
                      [&](const AnnotateAttr *Each) {
                        return Each->getAnnotation() == spellingOf(Mark);
                      });
}

} // namespace cudalint
