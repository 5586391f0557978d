//===- Claims.cpp - Which elements a kernel says that it is meant for -----===//

#include "Faults/Coverage/Claims.h"
#include "Faults/Coverage/IndexRange.h"

namespace cudalint {

std::pair<Term, Term> sidesOf(Term Condition) {
  if (Condition->is(Op::Less))
    return {Condition->Ops[0], Condition->Ops[1]};
  if (Condition->is(Op::Not) && Condition->Ops[0]->is(Op::Less))
    return {Condition->Ops[0]->Ops[1], Condition->Ops[0]->Ops[0]};
  return {};
}

/// Where the same coordinates pick what is written, a read only serves that.
static bool servesWrite(Term Core, const llvm::DenseSet<Term> &OfWrites) {
  return llvm::any_of(OfWrites, [&](Term Written) {
    const uint32_t Axes = Written->Marks & mark::Coordinate;
    return Core == Written ||
           (Written->has(mark::Block) && (Core->Marks & Axes) == Axes);
  });
}

std::vector<const Access *> movingAccesses(const KernelRun &Run) {
  std::vector<const Access *> Accesses;
  const std::vector<const Access *> All = Run.all<Access>();
  for (const bool Writes : {true, false})
    for (const Access *A : All)
      if (A->writes() == Writes && isGlobal(A->Memory->In) &&
          A->Offset->has(mark::Coordinate) &&
          !A->Offset->has(mark::PartlyOpaque))
        Accesses.push_back(A);
  return Accesses;
}

std::vector<Claim> claimsOfGuards(TermPool &Terms,
                                  llvm::ArrayRef<const Access *> Accesses) {
  std::vector<Claim> Claims;
  llvm::DenseSet<std::pair<Term, const Region *>> Seen;
  llvm::DenseSet<Term> OfWrites;
  for (const Access *A : Accesses)
    for (Term Condition : guardsOn(Terms, A->When)) {
      const auto [Index, Size] = sidesOf(Condition);
      if (!Index || Index->Ty.Float || !Index->has(mark::Coordinate) ||
          Size->has(mark::Coordinate) || Condition->has(mark::PartlyOpaque))
        continue;
      Term Core = coreOf(Index);
      if (Seen.contains({Condition, A->Memory}) ||
          (!A->writes() && servesWrite(Core, OfWrites)) ||
          !contains(A->Offset, Core))
        continue;
      Seen.insert({Condition, A->Memory});
      if (A->writes())
        OfWrites.insert(Core);
      Claims.push_back({A, Core, Size, Condition});
    }
  return Claims;
}

Term Claim::at(TermPool &Terms, Term Value, Term Probe) const {
  TermPool::Replacements Map{{Core, Terms.cast(Probe, Core->Ty)}};
  return Terms.substitute(Value, Map, mark::Coordinate | mark::Iteration);
}

llvm::SmallVector<Term> Claim::admits(TermPool &Terms, Term Probe) const {
  llvm::SmallVector<Term> Conditions;
  for (Term Condition : conjunctsOf(Terms, conditionsOf(Like->When)))
    if (!Condition->has(mark::PartlyOpaque))
      Conditions.push_back(at(Terms, Condition, Probe));
  Term Offset = at(Terms, Like->Offset, Probe);
  Conditions.push_back(Terms.between(Offset, 0, INT64_MAX));
  Term Bytes = Like->Memory->Size, End = Terms.plus(Offset, Like->Bytes);
  if (Bytes)
    Conditions.push_back(Terms.atMost(End, Bytes));
  // `i <= n` more often admits an element too many than it needs the last,
  // unless the buffer ends with that one.
  if (Guard && Guard->is(Op::Not))
    Conditions.push_back(
        Terms.either(at(Terms, Guard, Terms.plus(Probe, 1)),
                     Bytes ? Terms.equal(End, Bytes) : Terms.boolean(false)));
  return Conditions;
}

} // namespace cudalint
