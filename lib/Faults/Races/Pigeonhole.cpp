//===- Pigeonhole.cpp - Updates at loaded indices that must collide -------===//

#include "Faults/Races/Pigeonhole.h"
#include "Faults/Core/LoadedValues.h"
#include "Faults/Judge/Judge.h"
#include "Faults/Races/BarrierOrder.h"

namespace cudalint {

/// Whether Condition only keeps the loaded index within a range.
static bool isRangeTest(const Trace &Record, Term Condition,
                        const Access &Write) {
  Term Test = Condition->is(Op::Not) ? Condition->Ops[0] : Condition;
  if (!Test->is(Op::Less) || llvm::all_of(Test->operands(), [](Term T) {
        return T->has(mark::PartlyOpaque | mark::Coordinate);
      }))
    return false;
  return llvm::any_of(ownLoadsIn(Record, Write.Offset), [&](Term Load) {
    return loadsFrom(Record, Condition, *sourceOf(Record, Load));
  });
}

/// How many elements the write can pick from, if the program fixes that.
static Wide elementsOf(const Access &Write, const Scenario &S) {
  Interval Offsets = S.FixedInputs.range(Write.Offset);
  if (Term Size = Write.Memory->Size;
      Size && liveInputs(Size, S.FixedInputs).empty())
    Offsets = Offsets.meet({0, S.FixedInputs.range(Size).Hi - Write.Bytes});
  return (Offsets.Hi - Offsets.Lo) / Write.Bytes + 1;
}

/// Whether the thread with this number in the grid meets Conditions.
static bool arrives(const ThreadPair &Pair, Valuation V, Wide Number,
                    llvm::ArrayRef<Term> Conditions) {
  for (auto [Index, Extent] :
       llvm::zip(llvm::concat<const Term>(Pair.L.Run->ThreadIndex,
                                          Pair.L.Run->BlockIndex),
                 llvm::concat<const int64_t>(Pair.S.Block, Pair.S.Grid))) {
    V.set(Index, Number % std::max<int64_t>(Extent, 1));
    Number /= std::max<int64_t>(Extent, 1);
  }
  return V.holds(Conditions);
}

static std::optional<CrowdedUpdate> crowding(Queries &Ask, const Launch &L,
                                             const Scenario &S,
                                             const Access &Write) {
  Wide Threads = S.threadsPerBlock();
  if (Write.Memory->In != Space::Shared)
    Threads *= Wide(S.Grid[0]) * S.Grid[1] * S.Grid[2];
  const Wide Elements = elementsOf(Write, S);
  ThreadPair Pair(Ask, L, S, Apart::Threads);
  if (Elements < 1 || Elements >= std::min(Threads, OrdinarySize) ||
      BarrierOrder(Pair).endOfBarrierInterval(Write) == Write.Order)
    return std::nullopt;

  llvm::SmallVector<Term> Conditions = Reach(Pair, Write.When).Conditions;
  llvm::erase_if(Conditions,
                 [&](Term T) { return isRangeTest(Ask.Record, T, Write); });
  Valuation V = S.FixedInputs;
  for (Term Iteration : Pair.iterationsIn(Conditions))
    V.set(Iteration, Iteration->Info->Min);
  for (Term Input : symbolsOf(Conditions, mark::Input))
    if (!V.isSet(Input))
      V.set(Input, std::clamp(Threads, Input->Info->Min, Input->Info->Max));
  // One thread more than there are elements must come. Of many, ask both ends.
  constexpr Wide AtEachEnd = 256;
  for (Wide I = 0; I <= std::min(Elements, AtEachEnd); ++I)
    if (!arrives(Pair, V, I, Conditions) ||
        !arrives(Pair, V, Elements - I, Conditions))
      return std::nullopt;
  if (!Ask.findThread(L, S, {}))
    return std::nullopt;
  return CrowdedUpdate{&L, &Write, S.FixedInputs, Threads, Elements};
}

std::vector<CrowdedUpdate> findCrowdedUpdates(Queries &Ask) {
  constexpr unsigned MaxQuestions = 3;
  std::vector<CrowdedUpdate> Found;
  llvm::DenseMap<uint64_t, unsigned> Asked;
  for (const Followed &F : Ask.launches())
    for (const Access *A : F.Site->Run->all<Access>()) {
      if (A->How != Mode::Write || !A->Offset->has(mark::Opaque) ||
          !(isGlobal(A->Memory->In) || A->Memory->In == Space::Shared) ||
          ++Asked[placeKey(*A)] > MaxQuestions || !isUpdate(Ask.Record, *A) ||
          ownLoadsIn(Ask.Record, A->Offset).empty())
        continue;
      for (const Scenario *S : pairingScenarios(Ask, *F.Site)) {
        std::optional<CrowdedUpdate> Update = crowding(Ask, *F.Site, *S, *A);
        if (!Update)
          continue;
        auto FailsIn = [&](const Scenario &Other) {
          return crowding(Ask, *F.Site, Other, *A).has_value();
        };
        Update->Level = decide(Ask, {Obligation::Kind::Update, S->FixedInputs,
                                     F.Site, S, FailsIn});
        if (Update->Level.isCertain()) {
          Found.push_back(std::move(*Update));
          break;
        }
      }
    }
  return Found;
}

} // namespace cudalint
