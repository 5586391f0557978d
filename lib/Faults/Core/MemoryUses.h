//===- MemoryUses.h - The memory that each event of the host touches ------===//

#ifndef CUDALINT_FAULTS_CORE_MEMORYUSES_H
#define CUDALINT_FAULTS_CORE_MEMORYUSES_H

#include "Faults/Core/Queries.h"

namespace cudalint {

/// One event's use of one region: by the host itself, a copy or a kernel.
struct MemoryUse {
  const Event *By = nullptr;
  const Region *Memory = nullptr;
  /// The host's path, and the condition under which the pointer leads here.
  Path When = nullptr;
  Mode How = Mode::Read;
  Term Offset = nullptr, Bytes = nullptr;
  /// Null unless a copy has rows.
  Term Pitch = nullptr;
  /// By as its own kind, if it is one of these.
  const Copy *Transfer = nullptr;
  const Launch *Site = nullptr;
  /// The host's or the kernel's access.
  const Access *Touch = nullptr;
  const LibraryCall *Library = nullptr;
  /// How many rows there are, if there is a pitch and all lie that far apart.
  Term Rows = nullptr;

  bool writes() const { return How != Mode::Read; }
  llvm::StringRef verb() const { return writes() ? "writes" : "reads"; }
};

/// What it takes for some thread to make a kernel's access.
struct ThreadNeeds {
  /// The shape, and the conditions on the way that can be evaluated.
  llvm::SmallVector<Term> Conditions;
  /// The other conditions test each thread's own data, or a value that is the
  /// same for all threads and so may switch the access off.
  bool NeedsData = false, NeedsFlag = false;
};

class MemoryUses {
public:
  explicit MemoryUses(Queries &Ask) : Ask(Ask) {}

  /// Of a kernel's accesses to one region, only the first few that differ.
  llvm::ArrayRef<MemoryUse> of(const EntryPoint &Entry, unsigned Order);

  ThreadNeeds needsOf(const MemoryUse &InKernel);

  /// The argument of the launch that points into Memory, or null.
  const Launch::Argument *argumentInto(const Launch &L, const Region &Memory);

private:
  using Uses = llvm::SmallVector<MemoryUse, 0>;
  llvm::ArrayRef<const Access *> sampleOf(const KernelRun &Run);
  void addSide(const Copy &C, const Copy::Side &Side, Mode How, Uses &Found);
  Uses collect(const EntryPoint &Entry, unsigned Order);

  Queries &Ask;
  std::map<const Event *, Uses> Known;
  std::map<const KernelRun *, std::vector<const Access *>> Samples;
};

} // namespace cudalint

#endif // CUDALINT_FAULTS_CORE_MEMORYUSES_H
