//===- TorchCheck.cpp - The base of the checks of PyTorch's extensions ----===//

#include "Checks/Base/TorchCheck.h"
#include <llvm/ADT/StringExtras.h>

using namespace clang;

namespace cudalint {

std::string TorchCheck::namesOf(const TensorFault &F) {
  SmallVector<std::string> Names;
  for (const TensorPointer *P : llvm::make_first_range(F.Pointers))
    Names.push_back(P->Name.empty() ? "a tensor" : "'" + P->Name.str() + "'");
  const std::string Last = Names.pop_back_val();
  return Names.empty() ? Last : llvm::join(Names, ", ") + " and " + Last;
}

void TorchCheck::noteWork(const TensorFault &F, StringRef Text,
                          const Stmt *Shown) {
  llvm::DenseSet<SourceLocation> Noted;
  if (Shown)
    Noted.insert(placeOf(Shown));
  for (const Event *Each : F.Work)
    if (Noted.insert(placeOf(Each->At)).second)
      note(Each->At, "%0") << Text;
}

} // namespace cudalint
