//===- WrittenBytes.cpp - Which bytes of a buffer may have been written ---===//

#include "Faults/Data/WrittenBytes.h"
#include "Cuda/Recognizers.h"
#include "Faults/Core/LinearForm.h"
#include "Faults/Core/LoadedValues.h"
#include "Faults/Data/Writers.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace cudalint {

using Sort = Version::Sort;

/// The newest of the versions under Held that is of this kind.
static const Version *findUnder(const Version *Held, Sort Kind) {
  llvm::SmallPtrSet<const Version *, 8> Seen;
  llvm::SmallVector<const Version *> Open{Held};
  while (!Open.empty()) {
    const Version *Next = Open.pop_back_val();
    if (!Next || !Next->FromDevice || !Seen.insert(Next).second)
      continue;
    if (Next->Kind == Kind)
      return Next;
    Open.append({Next->Before, Next->Other});
  }
  return nullptr;
}

bool mayBeUnset(const Version *Held) { return findUnder(Held, Sort::Unset); }

const Launch *lastKernelOf(const Version *Held) {
  const Version *Found = findUnder(Held, Sort::Kernel);
  return Found ? Found->Site : nullptr;
}

const Region *freshRegionOf(const Version *Held) {
  const Version *Found = findUnder(Held, Sort::Unset);
  return Found ? Found->Memory : nullptr;
}

bool defines(const Trace &Record, const Access &A) {
  if (A.How == Mode::Atomic)
    return !llvm::any_of(std::array{"atomicAdd", "atomicSub", "atomicM",
                                    "atomicInc", "atomicDec", "gpuAtomic"},
                         [&](llvm::StringRef Start) {
                           return nameOf(A.Through).starts_with(Start);
                         });
  bool HasChoice = false;
  if (A.Value)
    walk(A.Value, mark::PartlyOpaque, [&](Term T) {
      return !(HasChoice |= T->is(Op::Select)) && !isLoadedValue(T);
    });
  return A.writes() && (HasChoice || !isUpdate(Record, A));
}

static bool leavesGaps(TermPool &Terms, const KernelRun &Run, const Access &A) {
  const std::optional<LinearForm> Form = linearFormOf(Terms, Run, A.Offset);
  return Form && (Form->Factors.size() > 2 ||
                  llvm::none_of(Form->Factors, [&](const auto &Part) {
                    return Part.second->isConstant(A.Bytes);
                  }));
}

Term WrittenBytes::mayCover(const Launch &L,
                            llvm::ArrayRef<const Access *> Writes,
                            Term Offset) {
  constexpr size_t MaxWrites = 48;
  if (Writes.size() > MaxWrites)
    return Terms.boolean(true);
  Term Any = Terms.boolean(false);
  // Of the range that a library writes, only the ends are in the trace.
  std::optional<Interval> OfLibraries;
  for (const Access *A : Writes) {
    llvm::SmallVector<Term> Conditions = Ask.withinShape(*L.Run);
    llvm::append_range(Conditions, conditionsOf(A->When));
    Interval Reach = Ask.Solver.bounds(A->Offset, Conditions, FixedInputs);
    if (Reach.isEmpty())
      continue;
    Reach.Hi += A->Bytes - 1;
    if (A->Through && A->How != Mode::Atomic) {
      OfLibraries = OfLibraries.value_or(Reach).join(Reach);
      continue;
    }
    Term Inside = Terms.between(Offset, Reach.Lo, Reach.Hi);
    HasGaps |= leavesGaps(Terms, *L.Run, *A);
    if (Inside->isTrue() && Offset->isConstant()) {
      Conditions.push_back(Terms.between(
          A->Offset, Offset->value() - A->Bytes + 1, Offset->value()));
      if (!Ask.Solver.refute(Conditions, FixedInputs))
        return Inside;
    } else {
      Any = Terms.either(Any, Inside);
    }
  }
  return OfLibraries ? Terms.either(Any, Terms.between(Offset, OfLibraries->Lo,
                                                       OfLibraries->Hi))
                     : Any;
}

Term WrittenBytes::mayCoverBefore(const Launch &L, const Access &Read,
                                  Term Offset) {
  llvm::SmallVector<const Access *> Writes;
  for (const Access *A : L.Run->all<Access>()) {
    if (A->Memory != Read.Memory || !defines(Ask.Record, *A))
      continue;
    // A later write of another thread is a race, and one in a loop comes before
    // the next iteration's read.
    bool SharesLoop = false;
    for (Path P = commonStart(A->When, Read.When); P; P = P->Parent)
      SharesLoop |= P->Iteration != nullptr;
    if (A->Order < Read.Order ||
        (SharesLoop &&
         (A->Offset != Read.Offset || A->Offset->has(mark::Iteration) ||
          A->When != Read.When)))
      Writes.push_back(A);
  }
  return mayCover(L, Writes, Offset);
}

Term WrittenBytes::mayCover(const Version *Held, Term Offset) {
  if (!mayBeUnset(Held))
    return Terms.boolean(true);
  auto Before = [&] { return mayCover(Held->Before, Offset); };
  // A size that the scenario leaves open may be any.
  auto InRange = [&] {
    const bool IsFixed = llvm::all_of(
        std::array{Held->Offset, Held->Bytes, Held->Rows, Held->Pitch},
        [&](Term T) { return !T || FixedInputs.value(T); });
    return IsFixed ? isInRange(Terms, *Held, Offset) : nullptr;
  };
  Ask.Solver.Work.Steps += 100;
  if (Ask.Solver.Work.Steps > Ask.Solver.Work.Most)
    return Terms.boolean(true);
  switch (Held->Kind) {
  case Sort::Unset:
    return Terms.boolean(false);
  case Sort::Fill:
  case Sort::Copy: {
    Term Inside = InRange();
    if (!Inside || (Held->Other && !FixedInputs.value(Held->Value)))
      return Terms.boolean(true);
    Term Own =
        Held->Other
            ? mayCover(Held->Other,
                       Terms.add(Terms.sub(Offset, Held->Offset), Held->Value))
            : Terms.boolean(true);
    return Terms.select(Inside, Own, Before());
  }
  case Sort::Table:
    return Terms.either(
        Terms.between(Offset, Held->Entries.front().Offset,
                      Held->Entries.back().Offset +
                          Held->Entries.back().Value->Ty.bytes() - 1),
        Before());
  case Sort::Kernel: {
    const auto Writes = llvm::filter_to_vector(
        Held->Site->Run->all<Access>(), [&](const Access *A) {
          return A->Memory == Held->Memory && defines(Ask.Record, *A);
        });
    Term Own = mayCover(*Held->Site, Writes, Offset);
    return Own->isTrue() ? Own : Terms.either(Own, Before());
  }
  case Sort::Merge: {
    std::optional<bool> Taken = decidedBy(When, Held->Value);
    if (const std::optional<Wide> Value = Held->Value->has(mark::Choice)
                                              ? std::nullopt
                                              : FixedInputs.value(Held->Value);
        Value && !Taken)
      Taken = *Value != 0;
    if (Taken)
      return *Taken ? mayCover(Held->Other, Offset) : Before();
    Term First = Before();
    return First->isTrue() ? First
                           : Terms.either(First, mayCover(Held->Other, Offset));
  }
  default:
    return Terms.boolean(true);
  }
}

} // namespace cudalint
