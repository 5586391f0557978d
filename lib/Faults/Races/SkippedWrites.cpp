//===- SkippedWrites.cpp - Shared memory that returned threads leave unset ===//

#include "Faults/Races/SkippedWrites.h"
#include "Faults/Core/LoadedValues.h"
#include "llvm/ADT/MapVector.h"

namespace cudalint {

/// A few of the shared accesses of each place that Matches.
static std::vector<const Access *>
sample(const ThreadPair &Pair,
       llvm::function_ref<bool(const Access &)> Matches) {
  constexpr size_t MaxPlaces = 12;
  llvm::MapVector<uint64_t, std::pair<const Access *, const Access *>> Ends;
  for (const Access *A : Pair.L.Run->all<Access>())
    if (A->Memory->In == Space::Shared && !A->Offset->has(mark::Opaque) &&
        Matches(*A) && !isDead(A->When, Pair.S.FixedInputs))
      Ends.try_emplace(placeKey(*A), A, A).first->second.second = A;
  std::vector<const Access *> Sample;
  for (const auto &[Place, Both] : Ends.getArrayRef().take_front(MaxPlaces)) {
    Sample.push_back(Both.first);
    if (Both.second != Both.first)
      Sample.push_back(Both.second);
  }
  return Sample;
}

/// Whether any thread of the reader's block may write the element before.
static bool mayBeWritten(ThreadPair &Pair, const Access &Read,
                         const Valuation &Witness) {
  constexpr unsigned MaxWrites = 64;
  TermPool &Terms = Pair.Ask.Terms;
  const KernelRun &Run = *Pair.L.Run;
  Term Element = Terms.constant(Witness.range(Read.Offset).Lo);
  unsigned Writes = 0;
  for (const Access *A : Run.all<Access>()) {
    if (A->Order > Read.Order || A->Memory != Read.Memory || !A->writes())
      continue;
    llvm::SmallVector<Term> Conditions = conditionsOf(A->When);
    Conditions.push_back(overlap(Terms, *A, A->Offset, Read, Element));
    llvm::append_range(Conditions, Pair.Ask.withinShape(Run));
    Valuation Block = Witness;
    for (Term Symbol : llvm::concat<const Term>(Run.ThreadIndex,
                                                Pair.iterationsIn(Conditions)))
      Block.unset(Symbol);
    if (++Writes > MaxWrites || !Pair.Ask.Solver.refute(Conditions, Block))
      return true;
  }
  return false;
}

std::optional<MissingWrite> findMissingWrite(ThreadPair &Pair,
                                             const ThreadExit &Exit,
                                             Term HasLeft, const Barrier &Point,
                                             Budget &Work) {
  TermPool &Terms = Pair.Ask.Terms;
  const llvm::SmallVector<Term> Staying = Reach(Pair, Point.When).Conditions;
  const std::vector<const Access *> Reads = sample(Pair, [&](const Access &A) {
    return A.How != Mode::Write && A.Order > Point.Order;
  });
  for (const Access *Write : sample(Pair, [&](const Access &A) {
         return A.How == Mode::Write && A.Order > Exit.Order &&
                A.Order < Point.Order;
       })) {
    llvm::SmallVector<Term> Skips{HasLeft};
    for (Term Condition : Reach(Pair, Write->When).Conditions)
      if (!Condition->has(mark::Thread) ||
          !llvm::is_contained(Staying, Condition))
        Skips.push_back(Condition);
    for (const Access *Read : Reads) {
      if (Read->Memory != Write->Memory || Work.isSpent())
        continue;
      llvm::SmallVector<Term> Conditions = Reach(Pair, Read->When).Conditions;
      llvm::append_range(Conditions, Staying);
      Conditions.push_back(Pair.other(Terms.all(Skips)));
      Conditions.push_back(overlap(Terms, *Read, Read->Offset, *Write,
                                   Pair.other(Write->Offset)));
      if (Answer Found = Pair.find(Conditions);
          Found && !mayBeWritten(Pair, *Read, Found.Witness))
        return MissingWrite{Write, Read, std::move(Found.Witness)};
    }
  }
  return std::nullopt;
}

} // namespace cudalint
