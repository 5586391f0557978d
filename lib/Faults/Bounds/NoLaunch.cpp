//===- NoLaunch.cpp - A global index that nothing bounds ------------------===//

#include "Faults/Bounds/AccessFaults.h"
#include "Faults/Bounds/ExcessThreads.h"
#include "Faults/Core/LoadedValues.h"

namespace cudalint {

static bool isSame(Term A, Term B) {
  return withoutCasts(A) == withoutCasts(B) ||
         (B->isConstant() && A->isConstant(B->value()));
}

/// Whether T is data, or keeps what it is computed from within limits.
static bool stopsGrowth(Term T) {
  return isLoadedValue(T) || (T->Ty.Float && T->has(mark::PartlyOpaque)) ||
         (T->is(Op::Equal) && T->has(mark::Opaque)) || T->is(Op::Rem) ||
         T->is(Op::BitAnd);
}

/// Whether T grows with `blockIdx * blockDim + threadIdx` on Axis, unclamped.
static bool followsGlobalIndex(const KernelRun &Run, Term T, unsigned Axis) {
  bool Scaled = false, ByThread = false, Clamped = false;
  walk(T, mark::Coordinate, [&](Term Part) {
    if (Part->is(Op::Rem) || Part->is(Op::BitAnd))
      return false;
    Clamped |=
        llvm::is_contained({Op::Min, Op::Select, Op::Opaque}, Part->Kind);
    ByThread |= Part == Run.ThreadIndex[Axis];
    if (Part->is(Op::Mul))
      for (unsigned Side : {0, 1})
        Scaled |= Part->Ops[Side]->has(mark::BlockX << Axis) &&
                  !stopsGrowth(withoutCasts(Part->Ops[Side])) &&
                  isSame(Part->Ops[1 - Side], Run.Size.Block[Axis]);
    return true;
  });
  return Scaled && ByThread && !Clamped;
}

/// Whether Condition may tell the blocks at the end of the grid from the rest.
static bool testsBlock(Term Condition) {
  bool Found = false;
  walk(Condition, mark::Block, [&](Term T) {
    if (stopsGrowth(T))
      return false;
    Found |= T->is(Op::Symbol) || T->is(Op::Opaque);
    return !Found;
  });
  return Found;
}

std::optional<AccessFault> findUntestedStore(Followed F) {
  const KernelRun &Run = *F.Site->Run;
  if (Run.Truncated || llvm::any_of(Run.all<Guard>(), [](const Guard *G) {
        return testsBlock(G->Condition);
      }))
    return std::nullopt;
  for (const Access *A : Run.all<Access>()) {
    if (!A->writes() || !isGlobal(A->Memory->In) || picksLanes(A->When))
      continue;
    AccessFault Fault{F, A, AccessFault::Evidence::NeverTested};
    for (unsigned Axis = 0; Axis < 3; ++Axis)
      if (followsGlobalIndex(Run, A->Offset, Axis))
        Fault.UnguardedAxes.push_back(Axis);
    if (Fault.isUnguarded())
      return Fault;
  }
  return std::nullopt;
}

} // namespace cudalint
