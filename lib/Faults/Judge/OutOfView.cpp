//===- OutOfView.cpp - What is not in view is taken to be in order --------===//

#include "Faults/Bounds/ExcessThreads.h"
#include "Faults/Core/MemoryUses.h"
#include "Faults/Judge/Excuses.h"
#include "llvm/ADT/SetOperations.h"

namespace cudalint {

/// A kernel that minds the edge and still reads past it most likely has a
/// buffer with a margin, if it fills a tile by strides of its own, only some
/// lanes do so, or the host's pointer is opaque:
///   tile[threadIdx.x] = in[pitch + i];   __syncthreads();   if (i < n) ...
bool mayReadHalo(const Case &C) {
  const Launch &L = *C.Site;
  const Access &A = *C.Touch;
  auto MindsEdge = [&](const Guard *G) {
    return G->Condition->has(mark::BlockX << C.Axis) &&
           !G->Condition->has(mark::PartlyOpaque);
  };
  if (A.writes() || llvm::none_of(L.Run->all<Guard>(), MindsEdge))
    return false;
  const bool FillsTile =
      !llvm::set_is_subset(valueInputs(A.Offset), valueInputs(L.Size.Grid)) &&
      llvm::any_of(L.Run->all<Barrier>(), [&](const Barrier *B) {
        return B->Among == Scope::Block && B->Order > A.Order;
      });
  return picksLanes(A.When) || FillsTile ||
         !C.Ask.shared<MemoryUses>().argumentInto(L, *A.Memory);
}

/// A caller may know that only the first part of a result is in use.
bool mayBePadding(const Case &C) { return C.IsReturnedTail; }

/// A function of a file that is not in view may check a tensor, set the device
/// or order two streams:
///   validate(x);   ...   x.data_ptr<float>()
bool isLeftToHelper(const Case &C) { return C.HasUnseenHelper; }

/// A kernel that is never launched, in a unit that has `main` or launches other
/// kernels, is not in use, and its shape is anybody's guess.
bool isUnused(const Case &C) {
  return C.Site->Assumed &&
         (C.Second || C.Touch->Offset->has(mark::Coordinate)) &&
         llvm::any_of(C.Ask.Record.Entries, [](const EntryPoint &Entry) {
           return Entry.IsMain ||
                  llvm::any_of(Entry.all<Launch>(), [](const Launch *Other) {
                    return !Other->Assumed;
                  });
         });
}

} // namespace cudalint
