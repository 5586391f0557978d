//===- Path.cpp - The conditions under which a place is reached -----------===//

#include "Symbolic/Path.h"
#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace cudalint {

static unsigned depthOf(Path P) { return P ? P->Depth : 0; }

PathStep stepAfter(Path P, Term Condition, Term Iteration) {
  // Two skips of one length make the next, as in a skew binary number.
  const bool Joins =
      P && P->Skip &&
      P->Depth - P->Skip->Depth == P->Skip->Depth - depthOf(P->Skip->Skip);
  return {P, Condition, depthOf(P) + 1, Iteration, Joins ? P->Skip->Skip : P};
}

static Path cutTo(Path P, unsigned Depth) {
  while (depthOf(P) > Depth)
    P = depthOf(P->Skip) >= Depth ? P->Skip : P->Parent;
  return P;
}

Path commonStart(Path A, Path B) {
  A = cutTo(A, depthOf(B));
  B = cutTo(B, depthOf(A));
  while (A != B)
    std::tie(A, B) = A->Skip == B->Skip ? std::pair(A->Parent, B->Parent)
                                        : std::pair(A->Skip, B->Skip);
  return A;
}

bool begins(Path Start, Path P) { return cutTo(P, depthOf(Start)) == Start; }

llvm::SmallVector<Term> conditionsOf(Path P, Path Start) {
  llvm::SmallVector<Term> Conditions;
  for (; P && P != Start; P = P->Parent)
    Conditions.push_back(P->Condition);
  std::reverse(Conditions.begin(), Conditions.end());
  return Conditions;
}

std::optional<bool> decidedBy(Path P, Term Condition) {
  if (Condition->isConstant())
    return Condition->isTrue();
  const bool Negated = Condition->is(Op::Not);
  Term Atom = Negated ? Condition->Ops[0] : Condition;
  // Only the latest conditions are read: the search sees all of them anyway.
  constexpr unsigned MaxSteps = 128;
  for (unsigned Steps = 0; P && Steps < MaxSteps; P = P->Parent, ++Steps) {
    if (P->Condition == Atom)
      return !Negated;
    if (P->Condition->is(Op::Not) && P->Condition->Ops[0] == Atom)
      return Negated;
  }
  return std::nullopt;
}

llvm::SmallVector<Term> conjunctsOf(TermPool &Terms,
                                    llvm::ArrayRef<Term> Conditions) {
  llvm::SmallVector<Term> Parts, Work(llvm::reverse(Conditions));
  llvm::SmallPtrSet<Term, 16> Seen;
  while (!Work.empty()) {
    Term T = Work.pop_back_val();
    if (T->isTrue() || !Seen.insert(T).second)
      continue;
    if (T->is(Op::And))
      Work.append({T->Ops[1], T->Ops[0]});
    else if (T->is(Op::Not) && T->Ops[0]->is(Op::Or))
      Work.append(
          {Terms.negate(T->Ops[0]->Ops[1]), Terms.negate(T->Ops[0]->Ops[0])});
    else
      Parts.push_back(T);
  }
  return Parts;
}

void sliceConditions(llvm::ArrayRef<Term> Conditions,
                     llvm::ArrayRef<Term> Seeds,
                     llvm::SmallVectorImpl<Term> &Related,
                     llvm::SmallVectorImpl<Term> &Rest) {
  // Conditions share most of their terms, so each term is visited only once.
  llvm::IntEqClasses Groups(Conditions.size() + 1);
  llvm::DenseMap<Term, unsigned> Owners;
  llvm::SmallVector<Term, 32> Work;
  auto Claim = [&](unsigned Owner) {
    while (!Work.empty()) {
      Term T = Work.pop_back_val();
      if (!T->has(mark::AnySymbol) || T->is(Op::Opaque))
        continue;
      const auto [Known, IsNew] = Owners.try_emplace(T, Owner);
      if (IsNew)
        llvm::append_range(Work, T->operands());
      else
        Groups.join(Known->second, Owner);
    }
  };
  llvm::append_range(Work, Seeds);
  Claim(0);
  for (auto [I, Condition] : llvm::enumerate(Conditions)) {
    Work.push_back(Condition);
    Claim(I + 1);
  }
  for (auto [I, Condition] : llvm::enumerate(Conditions))
    (Groups.findLeader(I + 1) == 0 ? Related : Rest).push_back(Condition);
}

llvm::SmallVector<Term> guardsOn(TermPool &Terms, Path P) {
  llvm::SmallVector<Term> Conditions;
  for (; P; P = P->Parent)
    if (!P->Iteration)
      Conditions.push_back(P->Condition);
  std::reverse(Conditions.begin(), Conditions.end());
  return conjunctsOf(Terms, Conditions);
}

} // namespace cudalint
