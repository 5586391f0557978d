//===- WarpLadders.cpp - Sums within a warp that read past its end --------===//

#include "Faults/Races/WarpLadders.h"
#include "Cuda/Architectures.h"
#include "Faults/Core/LoadedValues.h"

namespace cudalint {

/// Whether Condition tests for the first lane of each warp or part of one.
static bool picksFirstLanes(Term Condition) {
  Term Test = Condition->is(Op::Not) ? Condition->Ops[0] : Condition;
  if (!Test->is(Op::Equal) || !Test->Ops[1]->isConstant(0))
    return false;
  Term Lane = withoutCasts(Test->Ops[0]);
  return (Lane->is(Op::Rem) || Lane->is(Op::BitAnd)) &&
         Lane->has(mark::Thread) && Lane->Ops[1]->isConstant() &&
         Lane->Ops[1]->value() <= WarpSize;
}

bool isReadPastWarp(const Trace &Record, const Race &R) {
  const Access &Read = *R.Early, &Write = *R.Late;
  if (R.Distance != Apart::Warps || Read.writes() ||
      Read.Memory->In != Space::Shared || !Write.Value ||
      !loadsFrom(Record, Write.Value, *Read.Memory))
    return false;
  const Valuation &Reader = R.Threads.First;
  const Wide Ahead =
      Reader.range(Read.Offset).Lo - Reader.range(Write.Offset).Lo;
  return Interval{1, Wide(Read.Bytes) * WarpSize / 2}.contains(Ahead) &&
         llvm::any_of(R.Site->Run->all<Guard>(), [&](const Guard *G) {
           return G->Order > Write.Order && picksFirstLanes(G->Condition);
         });
}

} // namespace cudalint
