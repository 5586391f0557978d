//===- SomeBlock.cpp - A block that is not in view is taken to suit -------===//

#include "Faults/Bounds/AccessFaults.h"
#include "Faults/Judge/Excuses.h"

namespace cudalint {

static bool uses(const KernelRun &Run, Term Extent) {
  llvm::SmallVector<Term> Values;
  for (const Access *A : Run.all<Access>())
    Values.push_back(A->Offset);
  for (const Guard *G : Run.all<Guard>())
    Values.push_back(G->Condition);
  bool Found = false;
  walk(Values, mark::Input, [&](Term T) {
    Found |= T == Extent;
    return !Found && !llvm::is_contained(Run.Size.Grid, T);
  });
  return Found;
}

/// A kernel that never asks for an extent which another file has settled is
/// made for one shape, and which is not known:
///   rows<<<1, dim3(32, deviceTable().rows)>>>(out);
bool hasForeignBlock(const Case &C) {
  return C.Site && llvm::any_of(C.Site->Size.Block, [&](Term Extent) {
           return C.isSettledElsewhere(Extent) && !uses(*C.Site->Run, Extent);
         });
}

/// Where the block is an input, the fault must hold for 64 and 256 threads too:
///   sum<<<n / threads, threads, threads * 4>>>(v);   // reads part[32]
bool needsThisBlock(const Case &C) {
  if (!C.FailsIn || !C.Setting->BlockIsFree)
    return false;
  const ScenarioMaker &Maker = C.Ask.makerFor(*C.Site);
  ScenarioRequest Request;
  Request.Kind = C.Setting->Kind;
  Request.Divisible = C.Setting->Divisible;
  for (Term Input : Maker.sizeInputs())
    Request.Values.push_back(C.Setting->FixedInputs.value(Input).value_or(1));
  return llvm::any_of(std::array{64, 256}, [&](int Threads) {
    Request.Threads = Threads;
    const std::optional<Scenario> Other = Maker.make(Request);
    return Other && !C.FailsIn(*Other);
  });
}

/// A block that is assumed, and is too large for the kernel's shared arrays, is
/// not the one that it is written for:
///   __shared__ float line[36];   line[threadIdx.x] = 0;
bool outgrowsSharedArrays(const Case &C) {
  return C.Site->Assumed &&
         llvm::any_of(
             C.Ask.shared<AccessFaults>().all(), [&](const AccessFault &F) {
               return F.In.Site == C.Site && F.At->Memory->In == Space::Shared;
             });
}

/// The assumed block has rows and columns, and the real one may be one row:
///   out[threadIdx.x] = in[threadIdx.y];
bool mayBeOneRow(const Case &C) {
  return C.Site->Assumed && C.Touch == C.Rival && C.InOneBlock &&
         C.Setting->Block[0] > 1 && C.Setting->Block[1] > 1 &&
         C.Touch->Offset->has(mark::Thread);
}

/// A guard takes this axis of the block together with another of the grid:
///   y = blockIdx.x / perRow * 32 + threadIdx.y;   if (y >= h) return;
bool servesOtherAxis(const Case &C) {
  return C.Setting && !C.HasItem &&
         llvm::any_of(guardsOn(C.Terms, C.Touch->When), [&](Term Test) {
           return Test->has(mark::ThreadX << C.Axis) &&
                  Test->has(mark::Block) &&
                  !Test->has(mark::BlockX << C.Axis | mark::PartlyOpaque);
         });
}

} // namespace cudalint
