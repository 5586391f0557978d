//===- Counters.cpp - Places that an atomic counter hands out -------------===//

#include "Faults/Data/Counters.h"
#include "Cuda/Recognizers.h"
#include "Faults/Core/LoadedValues.h"
#include "Faults/Data/StoredValues.h"
#include "Faults/Data/Writers.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/xxhash.h"

namespace cudalint {

/// The constant at a constant offset, or null.
static Term startOf(TermPool &Terms, const Version *Held, Term Offset) {
  using Sort = Version::Sort;
  if (!Held)
    return nullptr;
  if (Held->Kind == Sort::Table) {
    for (const Version::Entry &E : Held->Entries)
      if (Offset->isConstant(E.Offset))
        return E.Value->isConstant() && !E.Value->Ty.Float ? E.Value : nullptr;
    return nullptr;
  }
  if (Held->Kind != Sort::Fill && Held->Kind != Sort::Copy)
    return nullptr;
  Term Inside = isInRange(Terms, *Held, Offset);
  if (!Inside->isTrue())
    return Inside->isFalse() ? startOf(Terms, Held->Before, Offset) : nullptr;
  if (Held->Kind == Sort::Copy)
    return Held->Other ? startOf(Terms, Held->Other,
                                 Terms.add(Terms.sub(Offset, Held->Offset),
                                           Held->Value))
                       : nullptr;
  return Held->Value && Held->Value->isConstant(0) ? Held->Value : nullptr;
}

std::optional<Counter> counterBehind(Queries &Ask, const Launch &L, Term Load) {
  const Region *Memory = sourceOf(Ask.Record, Load);
  if (!Memory || !Load->has(mark::Exchanged) || Load->Ty.Float ||
      !offsetOfLoad(Load)->isConstant())
    return std::nullopt;
  const auto Writes =
      llvm::filter_to_vector(L.Run->all<Access>(), [&](const Access *A) {
        return A->Memory == Memory && A->writes();
      });
  Term Start = startOf(Ask.Terms, L.contentsOf(*Memory), offsetOfLoad(Load));
  if (Writes.size() != 1 || !Start || L.Run->ChangedUnseen.contains(Memory))
    return std::nullopt;
  const Access &Raise = *Writes.front();
  for (Path P = Raise.When; P; P = P->Parent)
    if (P->Iteration)
      return std::nullopt;
  if (nameOf(Raise.Through) != "atomicAdd" || !Raise.Value ||
      !Raise.Value->isConstant() || Raise.Value->value() < 1)
    return std::nullopt;
  return Counter{&Raise, Start->value(), Raise.Value->value()};
}

/// The coordinates, from the one that changes fastest.
static llvm::SmallVector<Term> coordinatesOf(const KernelRun &Run) {
  llvm::SmallVector<Term> All;
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    All.append({Run.ThreadIndex[Axis], Run.BlockIndex[Axis]});
  return All;
}

static Term numberOfThread(TermPool &Terms, const KernelRun &Run) {
  Term Number = Terms.constant(0);
  const llvm::SmallVector<Term> All = coordinatesOf(Run);
  for (Term Index : llvm::reverse(All))
    if (Index->Info->Max > 0)
      Number = Terms.add(Terms.mul(Number, Terms.cast(Index->Info->Bound, I64)),
                         Index);
  return Number;
}

Term factAbout(Queries &Ask, const Launch &L, const Counter &C, Term Load) {
  TermPool &Terms = Ask.Terms;
  const Writer Last = writerOf(Ask, L, *C.Raise);
  TermPool::Replacements Fresh;
  auto Own = [&](Term T) {
    return replaceLeaves(Terms, T, Fresh, [&](Term Part) {
      return !Last.owns(Part) ? nullptr
             : Part->is(Op::Symbol)
                 ? Terms.symbol(mark::Iteration, Part->Ty, Part->Info->Min,
                                Part->Info->Max)
             : Part->is(Op::Opaque) ? Terms.lost(Part->Ty)
                                    : nullptr;
    });
  };
  Term Most = Terms.plus(
           Terms.times(Own(numberOfThread(Terms, *L.Run)), C.Step), C.Start),
       Slot = Terms.cast(Load, I64);
  return Terms.both(
      Own(Last.When),
      Terms.either(
          Terms.less(Terms.constant(std::min(Load->Ty.max(), I64.max())), Most),
          Terms.both(Terms.atMost(Terms.constant(C.Start), Slot),
                     Terms.atMost(Slot, Most))));
}

std::optional<Wide> highestResult(Queries &Ask, const Launch &L,
                                  const Scenario &S, const Counter &C) {
  constexpr unsigned Samples = 256, LeastHits = 16;
  StoredValues Data(Ask, L, /*ChoosesUnknown=*/false);
  llvm::SmallVector<Term> Conditions =
      conjunctsOf(Ask.Terms, Data.resolve(writerOf(Ask, L, *C.Raise).When));
  llvm::append_range(Conditions, Data.Given);
  Wide Threads = 1;
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    Threads *= Wide(S.Grid[Axis]) * S.Block[Axis];
  if (Data.HasChoice || !Threads)
    return std::nullopt;
  auto Comes = [&](Wide Number) {
    Valuation V = S.FixedInputs;
    for (const auto [Index, Symbol] : llvm::enumerate(Data.Random)) {
      const std::array<uint64_t, 2> Seed{uint64_t(Number), Index};
      V.set(Symbol, wrap(llvm::xxh3_64bits(llvm::ArrayRef(
                             reinterpret_cast<const uint8_t *>(Seed.data()),
                             sizeof Seed)),
                         Symbol->Ty));
    }
    for (Term Index : coordinatesOf(*L.Run)) {
      const Wide Extent = V.range(Index->Info->Bound).Lo;
      V.set(Index, Number % Extent);
      Number /= Extent;
    }
    Ask.Solver.Work.Steps += 100;
    return V.holds(Conditions);
  };
  // Threads are sampled at steps of the golden ratio, which fit no period.
  Wide Last = 0;
  unsigned Hits = 0;
  llvm::SmallVector<Wide> Misses;
  for (uint64_t Sample = 0; Sample < Samples; ++Sample) {
    const Wide Number = Wide(uint32_t(Sample * 0x9E3779B9U)) * Threads >> 32;
    if (Comes(Number)) {
      ++Hits;
      Last = std::max(Last, Number);
    } else {
      Misses.push_back(Number);
    }
  }
  // Where all come up to some thread, that one is found. Otherwise half of the
  // estimate is taken for sure.
  Wide Count = Hits < LeastHits ? 0 : Threads * Hits / Samples / 2;
  if (Hits &&
      llvm::all_of(Misses, [&](Wide Number) { return Number > Last; })) {
    Wide Beyond = Misses.empty() ? Threads : *llvm::min_element(Misses);
    while (Beyond - Last > 1)
      (Comes((Last + Beyond) / 2) ? Last : Beyond) = (Last + Beyond) / 2;
    const bool IsPlain = llvm::none_of(conditionsOf(C.Raise->When), [](Term T) {
      return T->has(mark::PartlyOpaque);
    });
    Count = std::max(Count, IsPlain ? Last + 1 : Last / 2);
  }
  return Count ? std::optional(C.Start + (Count - 1) * C.Step) : std::nullopt;
}

} // namespace cudalint
