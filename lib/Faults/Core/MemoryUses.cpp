//===- MemoryUses.cpp - The memory that each event of the host touches ----===//

#include "Faults/Core/MemoryUses.h"
#include "Faults/Core/HostPaths.h"

namespace cudalint {

llvm::ArrayRef<const Access *> MemoryUses::sampleOf(const KernelRun &Run) {
  constexpr size_t MaxPerRegionAndMode = 4;
  auto [Sample, IsNew] = Samples.try_emplace(&Run);
  if (!IsNew)
    return Sample->second;
  llvm::DenseMap<std::pair<const Region *, unsigned>,
                 llvm::SmallVector<const Access *>>
      Kept;
  for (const Access *A : Run.all<Access>()) {
    if (A->Memory->In == Space::Shared || A->Memory->In == Space::Local ||
        A->Memory->In == Space::Opaque)
      continue;
    llvm::SmallVector<const Access *> &Alike = Kept[{A->Memory, A->writes()}];
    if (Alike.size() == MaxPerRegionAndMode ||
        llvm::any_of(Alike, [&](const Access *Other) {
          return Other->Offset == A->Offset && Other->When == A->When;
        }))
      continue;
    Alike.push_back(A);
    Sample->second.push_back(A);
  }
  return Sample->second;
}

void MemoryUses::addSide(const Copy &C, const Copy::Side &Side, Mode How,
                         Uses &Found) {
  if (!Side.Pointer || C.Bytes->isConstant(0))
    return;
  for (const Target &To : Ask.Record.targets(Side.Pointer, C.When))
    Found.push_back({&C, To.Memory, narrowed(Ask.Record, C.When, To.When), How,
                     To.Offset, Ask.Terms.cast(C.Bytes, I64),
                     C.Rows->isConstant(1) ? nullptr : Side.Pitch, &C, nullptr,
                     nullptr, nullptr,
                     C.Function->has(Role::Parameters) ? nullptr : C.Rows});
}

MemoryUses::Uses MemoryUses::collect(const EntryPoint &Entry, unsigned Order) {
  Uses Found;
  auto AddAccess = [&](const Event &By, const Access &A, const Launch *Site) {
    Found.push_back({&By, A.Memory, By.When, A.How, A.Offset,
                     Ask.Terms.constant(A.Bytes), nullptr, nullptr, Site, &A});
  };
  if (const auto *A = Entry.at<Access>(Order)) {
    AddAccess(*A, *A, nullptr);
  } else if (const auto *C = Entry.at<Copy>(Order)) {
    addSide(*C, C->From, Mode::Read, Found);
    addSide(*C, C->To, Mode::Write, Found);
  } else if (const auto *Call = Entry.at<LibraryCall>(Order)) {
    for (const LibraryCall::Operand &Each : Call->Operands)
      for (const Target &To : Ask.Record.targets(Each.Pointer, Call->When))
        if ((Each.Reads || Each.Writes) && !Each.Bytes->isConstant(0))
          Found.push_back(
              {Call, To.Memory, narrowed(Ask.Record, Call->When, To.When),
               Each.Writes ? Mode::Write : Mode::Read, To.Offset, Each.Bytes,
               Each.Pitch, nullptr, nullptr, nullptr, Call, Each.Rows});
  } else if (const auto *L = Entry.at<Launch>(Order); L && L->Run) {
    for (const Access *InKernel : sampleOf(*L->Run))
      AddAccess(*L, *InKernel, L);
  }
  return Found;
}

llvm::ArrayRef<MemoryUse> MemoryUses::of(const EntryPoint &Entry,
                                         unsigned Order) {
  if (!Entry.at<Access>(Order) && !Entry.at<Copy>(Order) &&
      !Entry.at<Launch>(Order) && !Entry.at<LibraryCall>(Order))
    return {};
  auto [Slot, IsNew] = Known.try_emplace(Entry.Events[Order].Data.get());
  if (IsNew)
    Slot->second = collect(Entry, Order);
  return Slot->second;
}

ThreadNeeds MemoryUses::needsOf(const MemoryUse &InKernel) {
  ThreadNeeds Result;
  Result.Conditions = Ask.withinShape(*InKernel.Site->Run);
  for (Term Condition :
       conjunctsOf(Ask.Terms, conditionsOf(InKernel.Touch->When))) {
    if (!Condition->has(mark::PartlyOpaque))
      Result.Conditions.push_back(Condition);
    else if (Condition->has(mark::Coordinate | mark::Iteration) &&
             !InKernel.Touch->OneOfSeveral)
      Result.NeedsData = true;
    else
      Result.NeedsFlag = true;
  }
  return Result;
}

const Launch::Argument *MemoryUses::argumentInto(const Launch &L,
                                                 const Region &Memory) {
  for (const Launch::Argument &Argument : L.Arguments)
    for (Term Value : Argument.Values)
      if (isPointer(Value) &&
          llvm::any_of(Ask.Record.targets(Value, L.When),
                       [&](const Target &To) { return To.Memory == &Memory; }))
        return &Argument;
  return nullptr;
}

} // namespace cudalint
