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

namespace {

/// The thread that makes one access of a race. It keeps the tests by which an
/// excuse has told it from other threads.
class Racer {
public:
  Racer(const Case &C, const Access &Own)
      : C(C), Own(Own), Values(&Own == C.Touch ? *C.First : *C.Second) {}

  bool meets(Term Condition) {
    if (!Values.holds(Condition))
      return false;
    Tests.push_back(Condition);
    return true;
  }
  /// The operand of a selection that it takes, or null.
  Term branchOf(Term T) {
    if (!T->is(Op::Select))
      return nullptr;
    if (meets(T->Ops[0]))
      return T->Ops[1];
    return meets(C.Terms.negate(T->Ops[0])) ? T->Ops[2] : nullptr;
  }
  bool excuse() {
    Term All = C.Terms.all(Tests);
    C.OnlyIf = &Own == C.Touch ? All : C.ForSecond(All);
    return true;
  }

private:
  const Case &C;
  const Access &Own;
  const Valuation &Values;
  llvm::SmallVector<Term> Tests;
};

} // namespace

/// All that Thread computes on after Read.
static llvm::SmallVector<Term>
valuesUsedAfter(const Case &C, const Access &Read, Racer &Thread) {
  const KernelRun &Run = *C.Site->Run;
  llvm::SmallVector<Term> Used(llvm::ArrayRef(Run.HandedOn));
  for (size_t Order = Read.Order + 1; Order < Run.Events.size(); ++Order) {
    const Path When = Run.Events[Order].Data->When;
    llvm::SmallVector<Term, 3> Own{When ? When->Condition : nullptr};
    if (const auto *A = Run.at<Access>(Order))
      Own.append({A->Offset, A->Value});
    else if (const auto *G = Run.at<Guard>(Order))
      Own.push_back(G->Condition);
    else if (const auto *Loop = Run.at<Flow>(Order))
      Own.push_back(Loop->From);
    llvm::erase_if(Own,
                   [&](Term T) { return !T || !T->has(mark::PartlyOpaque); });
    if (!Own.empty() && llvm::none_of(conditionsOf(When), [&](Term T) {
          return Thread.meets(C.Terms.negate(T));
        }))
      llvm::append_range(Used, Own);
  }
  return Used;
}

/// A thread may load more than it needs, to spare a branch:
///   float other = part[t + 16];   if (t < 16) sum += other;
bool dropsWhatItReads(const Case &C) {
  const Access *Read = readOf(C);
  const KernelRun &Run = *C.Site->Run;
  if (!Read || !Read->IsPlainLoad || Run.Truncated)
    return false;
  uint32_t End = UINT32_MAX;
  for (size_t Order = Read->Order + 1;
       Order < Run.Events.size() && End == UINT32_MAX; ++Order)
    if (const auto *Next = Run.at<Access>(Order); Next && Next->At != Read->At)
      End = Next->FirstTerm;
  Racer Thread(C, *Read);
  llvm::SmallVector<Term> Open = valuesUsedAfter(C, *Read, Thread);
  llvm::append_range(Open, C.Terms.Dropped);
  llvm::SmallPtrSet<Term, 32> Seen;
  while (!Open.empty()) {
    Term T = Open.pop_back_val();
    if (!T->has(mark::PartlyOpaque) || T->Id < Read->FirstTerm ||
        !Seen.insert(T).second)
      continue;
    if (T->is(Op::Opaque) && T->Id < End)
      return false;
    if (Term Taken = Thread.branchOf(T))
      Open.push_back(Taken);
    else
      llvm::append_range(Open, T->operands());
  }
  return Thread.excuse();
}

/// The load from Write's own element that Value equals for Thread, or null.
static Term oldValueIn(const Case &C, const Access &Write, Term Value,
                       Racer &Thread, unsigned Fuel = 8) {
  if (sourceOf(C.Ask.Record, Value) == Write.Memory)
    return Value->Ty.bytes() == Write.Bytes &&
                   Thread.meets(
                       C.Terms.equal(offsetOfLoad(Value), Write.Offset))
               ? Value
               : nullptr;
  auto Within = [&](Term T) {
    return T && Fuel ? oldValueIn(C, Write, T, Thread, Fuel - 1) : nullptr;
  };
  if (Value->is(Op::Select))
    return Within(Thread.branchOf(Value));
  const bool Scales = Value->is(Op::Mul) || Value->is(Op::Div);
  if (!Scales && !llvm::is_contained({Op::Add, Op::Sub, Op::BitOr, Op::BitXor},
                                     Value->Kind))
    return nullptr;
  Term Neutral = C.Terms.cast(C.Terms.constant(Scales), Value->Ty);
  if (Thread.meets(C.Terms.equal(Value->Ops[1], Neutral)))
    return Within(Value->Ops[0]);
  return !Value->is(Op::Sub) && !Value->is(Op::Div) &&
                 Thread.meets(C.Terms.equal(Value->Ops[0], Neutral))
             ? Within(Value->Ops[1])
             : nullptr;
}

/// A thread may store what is there already, to spare a branch:
///   v[i] = i < n ? fresh : v[i];
bool storesWhatWasThere(const Case &C) {
  const Access *Read = readOf(C),
               &Write = Read == C.Touch ? *C.Rival : *C.Touch;
  if (!Read || Write.How != Mode::Write || !Write.Value)
    return false;
  Racer Thread(C, Write);
  Term Load = oldValueIn(C, Write, Write.Value, Thread);
  // Another store to the buffer may have come between the load and this one.
  return Load &&
         llvm::none_of(C.Site->Run->all<Access>(),
                       [&](const Access *Other) {
                         return Other->writes() &&
                                Other->Memory == Write.Memory &&
                                Other->Order < Write.Order &&
                                Other->FirstTerm > Load->Id;
                       }) &&
         Thread.excuse();
}

/// `if (i >= n) return;` before a barrier works, unless the thread had a part
/// of shared memory to fill.
bool leavesNothingUndone(const Case &C) {
  return C.HasReturned && !C.SkipsWrite;
}

/// A program may find its shape by trying:
///   do { k<<<b, t /= 2>>>(); } while (cudaGetLastError());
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
