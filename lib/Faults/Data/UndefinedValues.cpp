//===- UndefinedValues.cpp - Follows an undefined value to its use --------===//

#include "Faults/Data/UndefinedValues.h"
#include "Faults/Core/HostPaths.h"
#include "Faults/Core/LoadedValues.h"
#include "Faults/Core/MemoryUses.h"

namespace cudalint {

/// The most threads and bytes that are followed at once.
constexpr size_t MaxFollowed = 48;

bool UndefinedValues::takes(const Carrier &C,
                            llvm::ArrayRef<Term> Values) const {
  llvm::SmallPtrSet<Term, 16> Seen;
  llvm::SmallVector<Term> Open(Values);
  while (!Open.empty()) {
    Term T = Open.pop_back_val();
    ++Ask.Solver.Work.Steps;
    if (!T || !T->has(mark::PartlyOpaque) || !Seen.insert(T).second ||
        C.Thread.value(T))
      continue;
    if (C.Values.contains(T))
      return true;
    if (isLoadedValue(T)) {
      const std::optional<Wide> From = C.Thread.value(offsetOfLoad(T));
      if (sourceOf(Ask.Record, T) == C.Memory && T->Id < C.Until &&
          (!C.Offset ||
           (From && *From <= *C.Offset && *C.Offset < *From + T->Ty.bytes())))
        return true;
    } else if (T->is(Op::Select)) {
      Term Taken = takenOperand(T, C.Thread);
      Open.push_back(Taken ? Taken : T->Ops[0]);
    } else {
      llvm::append_range(Open, T->operands());
    }
  }
  return false;
}

/// The carrier's values with those of the loops on the way, if it gets there.
std::optional<Valuation> UndefinedValues::reach(const Carrier &C, Path When) {
  llvm::SmallVector<Term> Conditions;
  for (Term Condition : conjunctsOf(Terms, conditionsOf(When)))
    // Other data may say which elements are valid.
    if (!Condition->has(mark::PartlyOpaque) || C.Thread.value(Condition) ||
        !(takes(C, Condition) ||
          (IsAllUndefined && Condition->has(mark::Coordinate))))
      Conditions.push_back(Condition);
  Answer Found = Ask.Solver.find(Conditions, C.Thread);
  return Found ? std::optional(std::move(Found.Witness)) : std::nullopt;
}

Answer UndefinedValues::findThreadAt(const Launch &L, const Access &A,
                                     const Spot &S) {
  llvm::SmallVector<Term> Conditions = Ask.withinShape(*L.Run);
  llvm::append_range(Conditions, conditionsOf(A.When));
  Conditions.push_back(
      Terms.between(A.Offset, S.Offset - A.Bytes + 1, S.Offset));
  const Valuation &Within = S.Memory->In == Space::Shared ? Block : FixedInputs;
  if (A.writes() && A.How != Mode::Atomic)
    return {Ask.Solver.refute(Conditions, Within) ? Verdict::Impossible
                                                  : Verdict::Unknown,
            {}};
  Answer Found = Ask.Solver.find(Conditions, Within);
  for (Term Index :
       llvm::concat<const Term>(L.Run->ThreadIndex, L.Run->BlockIndex))
    if (Found && !Found.Witness.isSet(Index))
      Found.Witness.set(Index, 0);
  return Found;
}

const Event *UndefinedValues::runAccess(const Launch &L, const Access &A) {
  std::vector<Spot> Made;
  for (const Carrier &C : Carriers) {
    const bool Picks = takes(C, A.Offset);
    if (!Picks && (!A.writes() || A.Memory->In == Space::Local ||
                   !(takes(C, A.Value) || takes(C, conditionsOf(A.When)))))
      continue;
    const std::optional<Valuation> There = reach(C, A.When);
    if (There && Picks)
      return &A;
    const std::optional<Wide> Offset =
        There ? There->value(A.Offset) : std::nullopt;
    const bool Spreads =
        C.Spreads || A.How == Mode::Atomic || isUpdate(Ask.Record, A);
    if (There && !Offset && Spreads && isGlobal(A.Memory->In))
      return &A;
    if (!Offset)
      continue;
    Made.push_back({A.Memory, *Offset, Spreads, &A});
    for (Term Index : A.Memory->In == Space::Shared
                          ? llvm::ArrayRef(L.Run->BlockIndex)
                          : llvm::ArrayRef<Term>())
      Block.set(Index, There->range(Index).Lo);
  }
  for (Carrier &C : Carriers)
    if (A.How == Mode::Write && A.Memory == C.Memory && !C.Offset &&
        !takes(C, A.Value))
      C.Until = std::min(C.Until, A.FirstTerm);
  llvm::erase_if(Spots, [&](Spot &S) {
    const Answer Found = S.Memory == A.Memory ? findThreadAt(L, A, S)
                                              : Answer{Verdict::Impossible, {}};
    if (A.How == Mode::Write)
      return Found.Result != Verdict::Impossible;
    S.Spreads |= Found && A.How == Mode::Atomic;
    if (Found && Carriers.size() < MaxFollowed)
      Carriers.push_back({Found.Witness, S.Spreads, {}, S.Memory, S.Offset});
    return false;
  });
  for (const Spot &New : Made)
    if (Spots.size() < MaxFollowed && llvm::none_of(Spots, [&](const Spot &S) {
          return S.Memory == New.Memory && S.Offset == New.Offset &&
                 S.Spreads >= New.Spreads;
        }))
      Spots.push_back(New);
  return nullptr;
}

void UndefinedValues::runShuffle(const Launch &L, const Barrier &B) {
  for (size_t Index = Carriers.size(); Index-- > 0;) {
    if (!takes(Carriers[Index], B.Given) || !reach(Carriers[Index], B.When))
      continue;
    const Valuation Giver = Carriers[Index].Thread;
    if (!B.Source) {
      Carriers[Index].Values.insert(B.Result);
      continue;
    }
    Wide Rank = 0;
    for (Term Coordinate : llvm::reverse(L.Run->ThreadIndex))
      Rank = Rank * Giver.range(Coordinate->Info->Bound).Lo +
             Giver.range(Coordinate).Lo;
    for (int64_t Lane = 0; Lane < WarpSize && Carriers.size() < MaxFollowed;
         ++Lane) {
      Carrier Taker{Giver, true, {B.Result}};
      Wide Rest = Rank - Rank % WarpSize + Lane;
      for (Term Coordinate : L.Run->ThreadIndex) {
        const Wide Extent =
            std::max<Wide>(Giver.range(Coordinate->Info->Bound).Lo, 1);
        Taker.Thread.set(Coordinate, Rest % Extent);
        Rest /= Extent;
      }
      if (!Rest && Taker.Thread.value(B.Source) == Rank % WarpSize &&
          reach(Taker, B.When))
        Carriers.push_back(std::move(Taker));
    }
  }
}

const Event *UndefinedValues::runKernel(const Launch &L, unsigned From) {
  const KernelRun &Run = *L.Run;
  for (unsigned Order = From; Order < Run.Events.size(); ++Order) {
    if (Work.isSpent()) {
      Spots.clear();
      break;
    }
    if (const auto *A = Run.at<Access>(Order)) {
      if (const Event *Use = runAccess(L, *A))
        return Use;
    } else if (const auto *B = Run.at<Barrier>(Order); B && B->Given) {
      runShuffle(L, *B);
    } else if (const auto *Loop = Run.at<Flow>(Order)) {
      for (Carrier &C : Carriers)
        if (takes(C, Loop->From) && reach(C, Loop->When)) {
          C.Values.insert(Loop->Into);
          C.Spreads = true;
        }
    }
  }
  Carriers.clear();
  llvm::erase_if(Spots,
                 [](const Spot &S) { return S.Memory->In == Space::Shared; });
  return nullptr;
}

bool UndefinedValues::isReadBy(const HostRead &Read, const Spot &S) {
  const Version *Held = Read.Contents;
  const bool IsCurrent =
      Held &&
      (Held->Kind == Version::Sort::Kernel ||
       (Held->Kind == Version::Sort::Copy && Held->Order == S.By->Order));
  if (!IsCurrent || !Read.Offset)
    return IsCurrent && S.Spreads;
  llvm::SmallVector<Term> Conditions =
      conditionsOf(Read.When, commonStart(Read.When, S.By->When));
  if (!S.Spreads &&
      llvm::any_of(Conditions, [](Term T) { return T->has(mark::Choice); }))
    return false;
  Conditions.push_back(
      Terms.between(Read.Offset, S.Offset - Read.Bytes + 1, S.Offset));
  return bool(Ask.Solver.find(Conditions, FixedInputs));
}

/// Runs a copy or a call of a library.
const Event *UndefinedValues::runTransfer(const Event &E, unsigned Order) {
  const llvm::ArrayRef<MemoryUse> Uses =
      Ask.shared<MemoryUses>().of(Entry, Order);
  auto Covers = [&](const MemoryUse &Use, const Spot &S) {
    Term Distance = Terms.sub(Terms.constant(S.Offset), Use.Offset);
    Term Span = Use.Pitch ? Terms.mul(Terms.cast(Use.Pitch, I64),
                                      Use.Rows ? Use.Rows : Terms.lost(I64))
                          : Use.Bytes;
    Term InRow =
        Use.Pitch
            ? Terms.less(Terms.binary(Op::Rem, Distance, Use.Pitch), Use.Bytes)
            : Terms.boolean(true);
    return Use.Memory == S.Memory
               ? FixedInputs.range(
                     Terms.all({Terms.atMost(Terms.constant(0), Distance),
                                Terms.less(Distance, Span), InRow}))
               : Interval::point(0);
  };
  std::vector<Spot> Made;
  for (const MemoryUse &From : Uses)
    for (const Spot &S : Spots) {
      if (From.writes() || Covers(From, S).is(0))
        continue;
      const MemoryUse &To = Uses.back();
      if (S.Spreads && (From.Library || !isDeviceOnly(To.Memory->In)))
        return &E;
      const std::optional<Wide> Shift =
          FixedInputs.value(Terms.sub(To.Offset, From.Offset));
      if (From.Transfer && Shift && !From.Pitch && Covers(From, S).is(1))
        Made.push_back({To.Memory, S.Offset + *Shift, S.Spreads, &E});
    }
  for (const MemoryUse &To : Uses)
    llvm::erase_if(Spots, [&](const Spot &S) {
      return To.writes() && !Covers(To, S).is(0);
    });
  llvm::append_range(Spots, Made);
  return nullptr;
}

const Event *UndefinedValues::runHost(const Launch &After) {
  constexpr unsigned MaxLaunches = 6;
  unsigned Launches = 0;
  for (unsigned Order = After.Order + 1;
       Order < Entry.Events.size() && !Spots.empty(); ++Order) {
    const Event &E = *Entry.Events[Order].Data;
    const auto *L = Entry.at<Launch>(Order);
    const auto *Read = Entry.at<HostRead>(Order);
    const auto *End = Entry.at<Release>(Order);
    const bool Transfers =
        Entry.at<Copy>(Order) || Entry.at<LibraryCall>(Order);
    if (!(L || Read || End || Transfers) || E.IsDeferred ||
        excludes(E.When, After.When))
      continue;
    auto Has = [&](const Region *Memory) {
      return llvm::any_of(Spots,
                          [&](const Spot &S) { return S.Memory == Memory; });
    };
    if (Work.isSpent())
      return nullptr;
    if (const Event *Use = Transfers ? runTransfer(E, Order) : nullptr)
      return Use;
    if (Read && llvm::any_of(Spots, [&](const Spot &S) {
          return S.Memory == Read->Memory && isReadBy(*Read, S);
        }))
      return Read;
    if (End && begins(End->When, After.When))
      llvm::erase_if(Spots, [&](const Spot &S) {
        return S.Memory == Ask.Record.regionOf(End->Pointer, End->When) &&
               !S.Memory->HasEscaped;
      });
    if (L && L->Run &&
        llvm::any_of(Ask.shared<MemoryUses>().of(Entry, Order),
                     [&](const MemoryUse &Use) { return Has(Use.Memory); })) {
      if (++Launches > MaxLaunches)
        break;
      if (const Event *Use = runKernel(*L, 0))
        return Use;
    }
  }
  // Code that is not in view gets the rest.
  for (const Spot &S : Spots)
    if (S.Spreads &&
        (!Entry.IsMain || S.Memory->HasEscaped || Launches > MaxLaunches))
      return S.By;
  return nullptr;
}

const Event *UndefinedValues::useOfLoad(const Launch &L, const Access &Read,
                                        const Valuation &Thread,
                                        std::optional<Wide> Offset) {
  IsAllUndefined = !Offset;
  Block = FixedInputs;
  for (Term Index : L.Run->BlockIndex)
    Block.set(Index, Thread.range(Index).Lo);
  Carriers.push_back({Thread, IsAllUndefined, {}, Read.Memory, Offset});
  if (Read.How == Mode::Atomic)
    Spots.push_back(
        {Read.Memory, Thread.value(Read.Offset).value_or(0), true, &Read});
  const Event *Use = runKernel(L, Read.Order + 1);
  return Use ? Use : runHost(L);
}

const Event *UndefinedValues::useOfResult(const Launch &L,
                                          const Barrier &Shuffle,
                                          const Valuation &Thread) {
  Block = FixedInputs;
  Carriers.push_back({Thread, true, {Shuffle.Result}});
  const Event *Use = runKernel(L, Shuffle.Order + 1);
  return Use || Spots.empty() ? Use : Spots.front().By;
}

} // namespace cudalint
