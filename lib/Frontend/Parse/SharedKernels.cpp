//===- SharedKernels.cpp - Kernels of which each unit has a copy ----------===//

#include "Frontend/Parse/SharedKernels.h"
#include "Cuda/Program.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cudalint {

SharedKernels::SharedKernels(const Program &Code) {
  for (const FunctionDecl *F : Code.functions())
    if (isKernel(F) && !Code.isNamed(F) &&
        (!F->isExternallyVisible() || F->isInlined()) &&
        !F->getASTContext().getSourceManager().isInMainFile(F->getLocation()))
      Unnamed.emplace_back(nameOf(F), DeclSpan(F));
}

void SharedKernels::addProvisos(UnitResult &Result) const {
  for (const Finding &Each : Result.Findings) {
    // These hold for any launch, or are about none.
    if (Each.Check == "cuda-removed-api" ||
        StringRef(Each.Check).starts_with("clang-"))
      continue;
    for (const auto &[Name, Kernel] : Unnamed)
      if (Kernel.contains(Each.Message.Where) ||
          llvm::any_of(Each.Notes, [&Kernel = Kernel](const Remark &Note) {
            return Kernel.contains(Note.Where);
          }))
        Result.Summary.Provisos.push_back({Each.Message.Where,
                                           Each.Check,
                                           Proviso::Sort::NotLaunched,
                                           Name,
                                           Kernel.file(),
                                           {}});
  }
}

} // namespace cudalint
