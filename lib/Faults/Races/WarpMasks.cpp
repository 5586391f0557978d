//===- WarpMasks.cpp - Warp operations with the wrong mask ----------------===//

#include "Faults/Data/UndefinedValues.h"
#include "Faults/Races/Scopes.h"

namespace cudalint {

namespace {

class MaskSearch {
public:
  MaskSearch(Queries &Ask, const Followed &F, const Barrier &B, Budget &Work)
      : Ask(Ask), Terms(Ask.Terms), F(F), Run(*F.Site->Run), B(B), Work(Work),
        Rank(Terms.constant(0)) {
    for (Term Index : llvm::reverse(Run.ThreadIndex))
      Rank = Terms.add(Terms.mul(Rank, Terms.cast(Index->Info->Bound, I64)),
                       Index);
    Lane = Terms.binary(Op::Rem, Rank, Terms.constant(WarpSize));
  }

  std::optional<ScopeFault> run() {
    Term HasOwn = names(Lane);
    if (HasOwn->has(mark::Opaque))
      return std::nullopt;
    llvm::SmallVector<Term> Demand = conditionsOf(B.When);
    llvm::erase_if(Demand, [](Term T) { return !T->has(mark::Coordinate); });
    Demand.push_back(HasOwn);
    return judgeScope(
        Ask, *F.Site, Demand,
        [&](const Scenario &S) -> std::optional<ScopeFault> {
          if (const Answer Found = find(S, Terms.negate(HasOwn)))
            return ScopeFault{ScopeFault::Sort::OwnLane,   F.Site, &B,
                              {Found.Witness, {}},         {},     {},
                              Found.Witness.range(Lane).Lo};
          const Answer Found =
              B.Source ? find(S, Terms.negate(names(B.Source))) : Answer();
          const Event *Use =
              Found ? UndefinedValues(Ask, *F.Entry, S.FixedInputs, Work)
                          .useOfResult(*F.Site, B, Found.Witness)
                    : nullptr;
          if (!Use)
            return std::nullopt;
          return ScopeFault{ScopeFault::Sort::SourceLane,
                            F.Site,
                            &B,
                            {Found.Witness, {}},
                            {},
                            {},
                            Found.Witness.range(B.Source).Lo,
                            Use};
        });
  }

private:
  Answer find(Scenario S, Term Condition) {
    llvm::SmallVector<Term> Conditions = conditionsOf(B.When);
    Conditions.push_back(Condition);
    S.Prefer.LastThread = false;
    return Ask.findThread(*F.Site, S, Conditions);
  }

  /// Whether the mask has this lane. That of a ballot has those that voted for
  /// it.
  Term names(Term Which) {
    for (const Barrier *Ballot : Run.all<Barrier>())
      if (Ballot->Result == withoutCasts(B.Mask) &&
          Ballot->Name == "__ballot_sync" && Ballot->Given)
        return Which == Lane ? Terms.isNonZero(Ballot->Given)
                             : inLane(Terms.isNonZero(Ballot->Given), Which);
    Term Shifted =
        Terms.binary(Op::Shr, Terms.cast(Terms.cast(B.Mask, U32), I64), Which);
    return Terms.is(Terms.binary(Op::Rem, Shifted, Terms.constant(2)), 1);
  }

  Term inLane(Term Condition, Term Which) {
    TermPool::Replacements Other;
    Term Rest = Terms.add(Terms.sub(Rank, Lane), Which);
    for (Term Index : Run.ThreadIndex) {
      Term Extent = Terms.cast(Index->Info->Bound, I64);
      Other[Index] = Terms.cast(Terms.binary(Op::Rem, Rest, Extent), U32);
      Rest = Terms.binary(Op::Div, Rest, Extent);
    }
    return Terms.both(Terms.is(Rest, 0),
                      Terms.substitute(Condition, Other, mark::Thread));
  }

  Queries &Ask;
  TermPool &Terms;
  const Followed F;
  const KernelRun &Run;
  const Barrier &B;
  Budget &Work;
  Term Rank, Lane = nullptr;
};

} // namespace

void findMaskFaults(Queries &Ask, const Followed &F, Budget &Work,
                    std::vector<ScopeFault> &Faults) {
  constexpr unsigned MaxQuestions = 6;
  llvm::DenseMap<uint64_t, unsigned> Asked;
  for (const Barrier *B : F.Site->Run->all<Barrier>()) {
    if (!B->Mask || Ask.Terms.cast(B->Mask, U32)->isConstant(UINT32_MAX) ||
        ++Asked[placeKey(*B)] > MaxQuestions || Work.isSpent())
      continue;
    if (std::optional<ScopeFault> Found = MaskSearch(Ask, F, *B, Work).run()) {
      Asked[placeKey(*B)] = MaxQuestions;
      Faults.push_back(std::move(*Found));
    }
  }
}

} // namespace cudalint
