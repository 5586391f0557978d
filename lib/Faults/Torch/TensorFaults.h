//===- TensorFaults.h - What an extension takes for granted ---------------===//

#ifndef CUDALINT_FAULTS_TORCH_TENSORFAULTS_H
#define CUDALINT_FAULTS_TORCH_TENSORFAULTS_H

#include "Faults/Core/Queries.h"
#include "Faults/Judge/Decision.h"
#include "Trace/TorchFacts.h"

namespace cudalint {

/// One function's fault of one kind.
struct TensorFault {
  const EntryPoint *Entry;
  Decision Level = {};
  /// The launches, copies and library calls that are concerned.
  llvm::SmallVector<const Event *> Work = {};
  /// The pointers at fault, each with the given tensor whose property is open.
  llvm::SmallVector<std::pair<const TensorPointer *, const GivenTensor *>>
      Pointers = {};
  /// The tensor whose device is not made current.
  const GivenTensor *OnDevice = nullptr;
  const LooseStride *Stride = nullptr;
  /// What an untyped pointer is taken for, if the tensor is known to hold
  /// another.
  const struct ElementType *CastTo = nullptr;
};

/// Work on tensors in a stream that is not ordered with the current one.
std::vector<TensorFault> findWrongStreams(Queries &Ask);
/// Launches on a given tensor's memory, on the device that happens to be
/// current.
std::vector<TensorFault> findMissingGuards(Queries &Ask);
/// Pointers that are indexed as if their tensors were contiguous.
std::vector<TensorFault> findLayoutFaults(Queries &Ask);
/// Pointers that must throw, and untyped ones whose type nothing looks at.
std::vector<TensorFault> findTypeFaults(Queries &Ask);

/// The layouts that a proof takes for granted, and that nothing has checked.
class OpenProperties {
public:
  explicit OpenProperties(Queries &Ask);
  /// Conditions such as `x.is_contiguous()`.
  llvm::ArrayRef<std::string> of(const Launch &L) { return Tests[&L]; }

private:
  llvm::DenseMap<const Event *, llvm::SmallVector<std::string, 0>> Tests;
};

/// Those that take tensors from a caller that is not in view.
std::vector<const EntryPoint *> extensionEntries(Queries &Ask);
/// The regions of tensors that the event at Order works on, on the device.
llvm::SmallVector<const Region *>
tensorsUsedAt(Queries &Ask, const EntryPoint &Entry, unsigned Order);
Decision judgeTensor(Queries &Ask, bool HasUnseenHelper);

} // namespace cudalint

#endif // CUDALINT_FAULTS_TORCH_TENSORFAULTS_H
