//===- LoadedIndices.cpp - Indices that come from data --------------------===//

#include "Faults/Data/LoadedIndices.h"
#include "Faults/Core/LoadedValues.h"
#include "Faults/Data/Counters.h"
#include "Faults/Data/StoredValues.h"
#include "Faults/Data/Writers.h"
#include "llvm/ADT/SmallPtrSet.h"
#include <set>

namespace cudalint {

namespace {

class IndexSearch {
public:
  IndexSearch(Queries &Ask, Followed F, const Access &A,
              std::deque<Access> &Kept)
      : Ask(Ask), Terms(Ask.Terms), F(F), L(*F.Site), A(A), Kept(Kept) {}

  std::optional<AccessFault> run() {
    std::optional<AccessFault> Gravest;
    for (const Scenario &S : Ask.scenarios(L)) {
      const std::optional<Wide> Size = S.FixedInputs.value(A.Memory->Size);
      if (!Size || S.FixedInputs.range(A.Offset).within({0, *Size - A.Bytes}))
        continue;
      std::optional<AccessFault> Found = find(S, *Size);
      if (Found && (!Gravest || Found->Level < Gravest->Level))
        Gravest = std::move(Found);
      if (Gravest && Gravest->Level.isCertain())
        break;
    }
    return Gravest;
  }

private:
  std::optional<AccessFault> find(const Scenario &S, Wide Size) {
    const llvm::SmallVector<Term> Loads = loadsIn(A.Offset);
    const std::optional<Counter> Count =
        Loads.size() == 1 ? counterBehind(Ask, L, Loads.front()) : std::nullopt;
    const std::optional<Wide> Highest =
        Count ? highestResult(Ask, L, S, *Count) : std::nullopt;
    StoredValues Data(Ask, L, /*ChoosesUnknown=*/!Highest);
    TermPool::Replacements Slot;
    if (Highest)
      Slot[Loads.front()] =
          Terms.symbol(mark::Iteration, Loads.front()->Ty, Count->Start,
                       std::min(*Highest, Loads.front()->Ty.max()));
    auto Resolve = [&](Term T) {
      return Data.resolve(
          replaceLeaves(Terms, T, Slot, [](Term) { return nullptr; }));
    };

    Access Plain = A;
    Plain.Offset = Resolve(A.Offset);
    Plain.When = nullptr;
    for (Term Condition : conditionsOf(A.When))
      Plain.When = Ask.Record.extend(Plain.When, Resolve(Condition));
    for (Term Condition : Data.Given)
      Plain.When = Ask.Record.extend(Plain.When, Condition);
    // A loop that starts at a loaded value has no test against wrapping round.
    for (Term Iteration : symbolsOf(A.Offset, mark::Iteration))
      Plain.When = Ask.Record.extend(Plain.When,
                                     Terms.between(Iteration, 0, OrdinarySize));
    if (Plain.Offset->has(mark::Opaque))
      return std::nullopt;
    const Interval Reach = Data.Unknown.empty()
                               ? Interval::of(I64)
                               : rangeGivenByCode(Plain, S, Size, Data.Unknown);
    if (Reach.within({0, Size - A.Bytes}))
      return std::nullopt;
    Plain.When = Ask.Record.extend(
        Plain.When, Terms.between(Plain.Offset, Reach.Lo, Reach.Hi));

    AccessFault Draft{F, &Kept.emplace_back(Plain),
                      AccessFault::Evidence::PastEnd};
    llvm::SmallVector<Term> Deciding =
        Loads.empty() ? loadsIn(conditionsOf(A.When)) : Loads;
    Draft.Source =
        Deciding.empty() ? nullptr : sourceOf(Ask.Record, Deciding.front());
    Draft.IsFromData = true;
    // Other data may tell the kernel which elements are not to be used.
    Draft.NeedsFlag = Data.HasChoice && !loadsIn(conditionsOf(A.When)).empty();
    return findOverrun(Ask, std::move(Draft), S);
  }

  /// The offsets that unknown data may be chosen for. There are such only where
  /// the code itself says how large it may be: by a test, a clamp or a
  /// remainder, or by taking a byte for all that it can hold.
  Interval rangeGivenByCode(const Access &Plain, const Scenario &S, Wide Size,
                            llvm::ArrayRef<Term> Unknown) {
    constexpr Wide MostTimesTheSize = 16, ValuesOfByte = 256;
    constexpr Interval None{0, 0};
    auto IsData = [&](Term T) {
      return llvm::any_of(Unknown,
                          [&](Term Symbol) { return contains(T, Symbol); });
    };
    llvm::SmallVector<Term> Conditions = Ask.withinShape(*L.Run);
    llvm::append_range(Conditions, conditionsOf(Plain.When));
    bool IsByte = false, IsScaled = false, IsField = false, IsCapped = false;
    walk(Plain.Offset, mark::Iteration, [&](Term T) {
      IsByte |= T->Ty.Bits == 8 && llvm::is_contained(Unknown, T);
      IsField |= (T->is(Op::BitAnd) || T->Ty.Bits == 16) && IsData(T);
      IsScaled |= (T->is(Op::Shr) || T->is(Op::Div)) && IsData(T);
      return true;
    });
    // The data may also say how far a loop goes, up to a constant.
    for (Term Test : conjunctsOf(Terms, conditionsOf(Plain.When)))
      if (Term Cap = Test->is(Op::Less) ? withoutCasts(Test->Ops[1]) : nullptr)
        IsCapped |= Cap->is(Op::Min) && IsData(Cap) && !IsData(Test->Ops[0]) &&
                    contains(Plain.Offset, withoutCasts(Test->Ops[0]));
    if (IsField || (!IsData(Plain.Offset) && !IsCapped))
      return None;
    const Interval Reach =
        Ask.Solver.bounds(Plain.Offset, Conditions, S.FixedInputs);
    if (Reach.isEmpty() || Reach.Hi > std::min(MostTimesTheSize * Size,
                                               Wide(INT32_MAX / 2) * A.Bytes))
      return None;
    const bool IsForAllBytes = IsScaled || Size >= (ValuesOfByte - 1) * A.Bytes;
    if (IsByte)
      return IsForAllBytes && symbolsOf(Plain.Offset).size() == 1 ? Reach
                                                                  : None;
    return IsScaled && Reach.Hi == S.FixedInputs.range(Plain.Offset).Hi
               ? None
               : Interval{0, std::max<Wide>(Reach.Hi, 0)};
  }

  Queries &Ask;
  TermPool &Terms;
  const Followed F;
  const Launch &L;
  const Access &A;
  std::deque<Access> &Kept;
};

} // namespace

static bool dependsOnIntegers(const Access &A) {
  llvm::SmallVector<Term> Values = conditionsOf(A.When);
  Values.push_back(A.Offset);
  return A.Offset->has(mark::Random) ||
         llvm::any_of(loadsIn(Values),
                      [](Term Load) { return !Load->Ty.Float; });
}

std::vector<AccessFault> findLoadedOverruns(Queries &Ask,
                                            std::deque<Access> &Kept) {
  constexpr unsigned MaxLaunches = 4, MaxQuestions = 4;
  std::vector<AccessFault> Faults;
  Budget Work(Ask, "questions about loaded indices", 600'000, 2'000'000);
  llvm::DenseMap<uint64_t, unsigned> Launched;
  const Valuation Any;
  for (const EntryPoint &Entry : Ask.Record.Entries)
    for (const Launch *L : Entry.all<Launch>()) {
      if (!L->Run || L->Assumed || ++Launched[placeKey(*L)] > MaxLaunches)
        continue;
      Work.startLaunch();
      llvm::DenseMap<uint64_t, unsigned> Asked;
      llvm::SmallPtrSet<const Region *, 4> Settled;
      for (const Access *A : L->Run->all<Access>()) {
        const Region &R = *A->Memory;
        if (!R.Size || R.Size->has(mark::Opaque) || isPageable(R.In) ||
            R.In == Space::Shadow || Settled.contains(&R) ||
            Any.range(A->Offset).within({0, Any.range(R.Size).Lo - A->Bytes}) ||
            ++Asked[placeKey(*A)] > MaxQuestions || !dependsOnIntegers(*A) ||
            Work.isSpent())
          continue;
        if (std::optional<AccessFault> Found =
                IndexSearch(Ask, {&Entry, L}, *A, Kept).run()) {
          if (Found->Level.isCertain())
            Settled.insert(&R);
          Faults.push_back(std::move(*Found));
        }
      }
    }
  return Faults;
}

} // namespace cudalint
