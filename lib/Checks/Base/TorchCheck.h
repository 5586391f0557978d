//===- TorchCheck.h - The base of the checks of PyTorch's extensions ------===//

#ifndef CUDALINT_CHECKS_BASE_TORCHCHECK_H
#define CUDALINT_CHECKS_BASE_TORCHCHECK_H

#include "Checks/Base/TraceCheck.h"
#include "Faults/Torch/TensorFaults.h"

namespace cudalint {

class TorchCheck : public TraceCheck {
public:
  using TraceCheck::TraceCheck;

protected:
  bool restsOnWitness() const override { return false; }
  /// "'a', 'b' and 'c'".
  static std::string namesOf(const TensorFault &F);
  /// Notes each place of the fault's work, but for that of the finding itself.
  void noteWork(const TensorFault &F, llvm::StringRef Text,
                const clang::Stmt *Shown = nullptr);
};

} // namespace cudalint

#endif // CUDALINT_CHECKS_BASE_TORCHCHECK_H
