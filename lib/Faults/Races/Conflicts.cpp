//===- Conflicts.cpp - When the order of two accesses matters -------------===//

#include "Faults/Races/Conflicts.h"
#include "Faults/Core/LoadedValues.h"
#include "llvm/ADT/SetOperations.h"

namespace cudalint {

Conflicts::Conflicts(ThreadPair &Pair) : Pair(Pair), Terms(Pair.Ask.Terms) {
  llvm::SmallVector<Term> Tests;
  for (const Guard *G : Pair.L.Run->all<Guard>())
    Tests.push_back(G->Condition);
  walk(Tests, mark::PartlyOpaque, [&](Term T) {
    Tested.insert(sourceOf(Pair.Ask.Record, T));
    return !T->is(Op::Opaque);
  });
  for (const Access *A : Pair.L.Run->all<Access>())
    if (A->Memory->In == Space::Shared && A->Value &&
        A->Value->has(mark::Block))
      PerBlock.insert(A->Memory);
  findUniform();
}

/// After `own[threadIdx.x] = order[job];` every thread loads the same value
/// from its element. Each region is taken to be such, until a store shows
/// otherwise.
void Conflicts::findUniform() {
  std::vector<const Access *> Stores = Pair.L.Run->all<Access>();
  llvm::SmallPtrSet<const Region *, 8> Others;
  llvm::DenseSet<std::pair<const Region *, Term>> Written;
  for (const Access *A : Stores)
    if (A->writes() && A->Value && A->Offset->has(mark::Thread)) {
      Uniform.insert(A->Memory);
      Written.insert({A->Memory, A->Offset});
    } else if (A->writes() || (A->Memory->In != Space::Shared &&
                               !Written.contains({A->Memory, A->Offset}))) {
      Others.insert(A->Memory);
    }
  llvm::set_subtract(Uniform, Others);
  llvm::erase_if(Stores, [](const Access *A) { return !A->writes(); });
  for (bool Changed = true; Changed;) {
    Changed = false;
    for (const Access *A : Stores)
      if (Uniform.contains(A->Memory) && varies(A->Value))
        Changed = Uniform.erase(A->Memory);
  }
}

bool Conflicts::varies(Term T) const {
  const uint32_t Varying =
      Pair.Distance == Apart::Blocks ? mark::Coordinate : mark::Thread;
  bool Found = false;
  walk(T, Varying, [&](Term Part) {
    if (Found || Uniform.contains(sourceOf(Pair.Ask.Record, Part)))
      return false;
    Found = llvm::none_of(Part->operands(),
                          [&](Term Operand) { return Operand->has(Varying); });
    return !Found;
  });
  return Found;
}

/// Loads from different places count as different, and other lost values as the
/// same unless they come from different operands.
Term Conflicts::differ(Term A, Term B, unsigned Depth) {
  constexpr unsigned MaxDepth = 24;
  if (!A->has(mark::PartlyOpaque) && !B->has(mark::PartlyOpaque) &&
      A->Ty == B->Ty && !A->Ty.Float)
    return Terms.differ(A, B);
  if (const Region *Source = sourceOf(Pair.Ask.Record, A);
      Uniform.contains(Source) && Source == sourceOf(Pair.Ask.Record, B))
    return Terms.boolean(false);
  if (Pair.Distance == Apart::Blocks &&
      PerBlock.contains(sourceOf(Pair.Ask.Record, A)))
    return Terms.boolean(true);
  if (A == B || Depth == MaxDepth)
    return Terms.boolean(false);
  if (A->Kind != B->Kind || A->Arity == 0 || B->Arity == 0)
    return Terms.boolean(!A->isConstant() || !B->isConstant() ||
                         A->Payload != B->Payload);
  if (Term Known = Differences.lookup({A, B}))
    return Known;
  Term Result = differ(A->operands().back(), B->operands().back(), Depth + 1);
  for (auto [X, Y] :
       llvm::zip(A->operands().drop_back(), B->operands().drop_back()))
    Result = Terms.either(Result, differ(X, Y, Depth + 1));
  return Differences[{A, B}] = Result;
}

Term Conflicts::storesDiffer(const Access &Early, const Access &Late) {
  if (Early.How == Mode::Atomic || Late.How == Mode::Atomic ||
      isUpdate(Pair.Ask.Record, Early) || isUpdate(Pair.Ask.Record, Late))
    return Terms.boolean(true);
  if (!Early.Value || !Late.Value)
    return Terms.boolean(false);
  // Lanes that have exchanged values usually hold the same result.
  if (Early.Value->has(mark::Exchanged) && Late.Value->has(mark::Exchanged) &&
      (Early.At == Late.At || Early.Value == Late.Value))
    return Terms.boolean(false);
  Term Result = differ(Early.Value, Pair.other(Late.Value));
  // Threads that compute one value together are compared turn by turn.
  const llvm::SmallVector<Term> Placing =
      Pair.iterationsIn({Early.Offset, Late.Offset});
  for (Term Iteration : Pair.iterationsIn({Early.Value, Late.Value}))
    if (!llvm::is_contained(Placing, Iteration))
      Result =
          Terms.both(Result, Terms.equal(Iteration, Pair.other(Iteration)));
  return Result;
}

Term Conflicts::readMatters(const Access &Write, const Access &Read) {
  const bool IsSignal =
      Write.How == Mode::Atomic || (Write.Value && Write.Value->isConstant());
  // A flag that is polled, or tested to save work, may be seen late.
  if (IsSignal && isGlobal(Write.Memory->In) && Tested.contains(Write.Memory))
    return Terms.boolean(false);
  // A look before an atomic operation, which then decides.
  if (Read.Order < Write.Order)
    return Terms.boolean(Write.How != Mode::Atomic ||
                         Read.Offset != Write.Offset);
  if (Write.How == Mode::Atomic)
    return Terms.boolean(true);
  // A reader that has stored the same value there itself can see no other.
  Term Stored =
      Terms.all(conditionsOf(Write.When, commonStart(Write.When, Read.When)));
  if (!varies(Stored) && !varies(Write.Offset) && Write.Value &&
      !varies(Write.Value) && !isUpdate(Pair.Ask.Record, Write))
    return Terms.boolean(false);
  Term Own =
      Pair.other(Terms.both(Stored, Terms.equal(Write.Offset, Read.Offset)));
  return Terms.either(Terms.negate(Own), storesDiffer(Write, Write));
}

Term Conflicts::matters(const Access &Early, const Access &Late) {
  if (Early.writes() && Late.writes())
    return storesDiffer(Early, Late);
  return Early.writes() ? readMatters(Early, Late) : readMatters(Late, Early);
}

} // namespace cudalint
