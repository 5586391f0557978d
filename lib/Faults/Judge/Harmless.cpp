//===- Harmless.cpp - Faults that do not change a result ------------------===//

#include "Faults/Core/LoadedValues.h"
#include "Faults/Judge/Excuses.h"

namespace cudalint {

bool passesPlainValue(const Access &Early, const Access &Late) {
  return Early.Memory->In == Space::Shared && Early.writes() &&
         !Late.writes() && !Early.Volatile && !Late.Volatile;
}

/// Running in step does not help lanes that store in one instruction.
bool runsInStep(const Case &C) {
  return C.InOneWarp && C.Touch != C.Rival &&
         !passesPlainValue(*C.Touch, *C.Rival);
}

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

/// In `s[t] += s[t + 16]` and so on down, the upper lanes read what the next
/// warp writes. That is harmless where only the first lane's sum is used.
bool readsPastWarp(const Case &C) {
  const Access &Read = *C.Touch, &Write = *C.Rival;
  if (C.InOneWarp || !C.InOneBlock || Read.writes() ||
      Read.Memory->In != Space::Shared || !Write.Value ||
      !loadsFrom(C.Ask.Record, Write.Value, *Read.Memory))
    return false;
  const Wide Ahead =
      C.First->range(Read.Offset).Lo - C.First->range(Write.Offset).Lo;
  return Interval{1, Wide(Read.Bytes) * WarpSize / 2}.contains(Ahead) &&
         llvm::any_of(C.Site->Run->all<Guard>(), [&](const Guard *G) {
           return G->Order > Write.Order && picksFirstLanes(G->Condition);
         });
}

/// `if (i >= n) return;` before a barrier works, unless the thread had a part
/// of shared memory to fill.
bool leavesNothingUndone(const Case &C) {
  return C.HasReturned && !C.SkipsWrite;
}

/// A program may find its shape by trying:
///   for (int t = most; t > 0; t /= 2) { k<<<b, t>>>(); if
///   (!cudaGetLastError()) break; }
bool isRetried(const Case &C) { return C.Site->IsRetried; }

/// A difference that went below zero as an unsigned value is right again as an
/// int:
///   int p = int(((x - k) & ~127) + k);
bool restoresSign(const Case &C) {
  if (!C.Operation->is(Op::Cast) || C.Operation->Ty != I32 ||
      C.Operation->Ops[0]->Ty != U32 || !C.Guards.front()->Ty.isBool())
    return false;
  bool WentBelow = false;
  walk(C.Operation, mark::AnySymbol, [&](Term T) {
    WentBelow |= T->is(Op::Sub) && T->Ty == U32 &&
                 C.Witness.holds(C.Terms.less(T->Ops[0], T->Ops[1]));
    return !WentBelow;
  });
  return WentBelow;
}

/// A launch that is checked once, and then repeated to time it, does not fail
/// unseen.
bool isCheckedAtTimes(const Case &C) { return C.IsCheckedAtTimes; }

} // namespace cudalint
