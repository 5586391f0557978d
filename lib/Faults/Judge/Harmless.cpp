//===- Harmless.cpp - Faults that do not change a result ------------------===//

#include "Faults/Core/LoadedValues.h"
#include "Faults/Judge/Excuses.h"
#include "llvm/ADT/SmallPtrSet.h"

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

/// The read of a race, if the other access is a write.
static const Access *readOf(const Case &C) {
  return !C.Touch->writes() ? C.Touch : !C.Rival->writes() ? C.Rival : nullptr;
}

/// All that the thread with these values computes on, in Run after Read.
static llvm::SmallVector<Term> valuesUsedAfter(const Access &Read,
                                               const KernelRun &Run,
                                               const Valuation &Thread) {
  llvm::SmallVector<Term> Used(llvm::ArrayRef(Run.HandedOn));
  for (size_t Order = Read.Order + 1; Order < Run.Events.size(); ++Order) {
    if (llvm::any_of(conditionsOf(Run.Events[Order].Data->When),
                     [&](Term T) { return Thread.range(T).is(0); }))
      continue;
    if (const auto *A = Run.at<Access>(Order))
      Used.append({A->Offset, A->Value});
    else if (const auto *G = Run.at<Guard>(Order))
      Used.push_back(G->Condition);
    else if (const auto *Loop = Run.at<Flow>(Order))
      Used.push_back(Loop->From);
    if (const Path When = Run.Events[Order].Data->When)
      Used.push_back(When->Condition);
  }
  llvm::erase(Used, nullptr);
  return Used;
}

/// A thread may load more than it needs, to spare a branch:
///   float other = part[t + 16];   if (t < 16) sum += other;
bool dropsWhatItReads(const Case &C) {
  const Access *Read = readOf(C);
  const KernelRun &Run = *C.Site->Run;
  if (!Read || Read->Through || Run.Truncated)
    return false;
  uint32_t End = UINT32_MAX;
  for (size_t Order = Read->Order + 1;
       Order < Run.Events.size() && End == UINT32_MAX; ++Order)
    if (const auto *Next = Run.at<Access>(Order); Next && Next->At != Read->At)
      End = Next->FirstTerm;
  const Valuation &Thread = Read == C.Touch ? *C.First : *C.Second;
  llvm::SmallVector<Term> Open = valuesUsedAfter(*Read, Run, Thread);
  llvm::append_range(Open, C.Terms.Dropped);
  llvm::SmallPtrSet<Term, 32> Seen;
  while (!Open.empty()) {
    Term T = Open.pop_back_val();
    if (!T->has(mark::PartlyOpaque) || T->Id < Read->FirstTerm ||
        !Seen.insert(T).second)
      continue;
    if (T->is(Op::Opaque) && T->Id < End)
      return false;
    if (Term Taken = T->is(Op::Select) ? takenOperand(T, Thread) : nullptr)
      Open.push_back(Taken);
    else
      llvm::append_range(Open, T->operands());
  }
  return true;
}

/// Whether Value is what Write's own element held, for this thread.
static bool isOldValue(const Case &C, const Access &Write, Term Value,
                       const Valuation &Thread, unsigned Fuel = 8) {
  if (sourceOf(C.Ask.Record, Value) == Write.Memory)
    return Value->Ty.bytes() == Write.Bytes && Thread.value(Write.Offset) &&
           Thread.value(offsetOfLoad(Value)) == Thread.value(Write.Offset);
  auto IsOld = [&](Term T) {
    return T && Fuel && isOldValue(C, Write, T, Thread, Fuel - 1);
  };
  if (Value->is(Op::Select))
    return IsOld(takenOperand(Value, Thread));
  const bool Scales = Value->is(Op::Mul) || Value->is(Op::Div);
  if (!Scales && !llvm::is_contained({Op::Add, Op::Sub, Op::BitOr, Op::BitXor},
                                     Value->Kind))
    return false;
  const Wide Neutral = Value->Ty.Float ? fromDouble(Scales, Value->Ty) : Scales;
  return (Thread.value(Value->Ops[1]) == Neutral && IsOld(Value->Ops[0])) ||
         (!Value->is(Op::Sub) && !Value->is(Op::Div) &&
          Thread.value(Value->Ops[0]) == Neutral && IsOld(Value->Ops[1]));
}

/// A thread may store what is there already, to spare a branch:
///   v[i] = i < n ? fresh : v[i];
bool storesWhatWasThere(const Case &C) {
  const Access *Read = readOf(C),
               &Write = Read == C.Touch ? *C.Rival : *C.Touch;
  if (!Read || Write.How != Mode::Write || !Write.Value)
    return false;
  const Valuation &Thread = Read == C.Touch ? *C.Second : *C.First;
  // Another store to the buffer may have come between the load and this one.
  return isOldValue(C, Write, Write.Value, Thread) &&
         llvm::none_of(C.Site->Run->all<Access>(), [&](const Access *Other) {
           return Other->writes() && Other->Memory == Write.Memory &&
                  Other->Order < Write.Order && Other->Order > Read->Order;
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
